"""Each template language draws no false finding, and its loops are wrapped whole or not at all."""

import re

import kootable
import pytest
from kootable.page.source import Source

HEAD = "<tr><th>Crop</th><th>Sacks</th></tr>"
ROW = "<tr><td>{{ crop.name }}</td><td>{{ crop.sacks }}</td></tr>"
LOOPS = {
    "a.component.html": f"@for (c of crops; track c.id) {{\n{ROW}\n}} @empty {{\n<tr><td colspan=2>None</td></tr>\n}}",
    "b.html": f"@if (crops.length > 0 && ok()) {{\n@for (c of crops; track c) {{\n{ROW}\n}}\n}} @else {{\n{ROW}\n}}",
    "c.html": f'<ng-container *ngFor="let c of crops; let i = index">\n{ROW}\n</ng-container>',
    "d.html": '<tr *ngFor="let c of crops"><td [innerHTML]="c.name"></td><td [attr.colspan]="n">{{ c.n }}</td></tr>',
    "e.vue": f'<template v-for="c in crops" :key="c.id">\n{ROW}\n</template>',
    "f.vue": '<tr v-for="c in crops"><td v-text="c.name" /><td v-if="c.n > 1">{{ c.n }}</td><td v-else>0</td></tr>',
    "g.svelte": "{#each crops as c (c.id)}\n<tr on:click={() => pick({ c })}><td>{c.name}</td><td>{c.n}</td></tr>\n"
    "{:else}\n<tr><td colspan={n}>None</td></tr>\n{/each}",
    "h.blade.php": "@forelse ($crops->all() as $c)\n{{-- <td> --}}<tr @class(['odd' => $loop->odd])>"
    "<td>{!! $c->name !!}</td><td>{{ $c->n }}</td></tr>\n@empty\n<tr><td colspan=2>None</td></tr>\n@endforelse",
    "i.html": '<th:block th:each="c : ${crops}">\n<tr><td th:text="${c.name}"></td><td th:text="${c.n}">4</td></tr>\n'
    "</th:block>",
    "j.html": '<!-- ko foreach: crops -->\n<tr><td data-bind="text: a"></td><td data-bind="text: b"></td></tr>\n'
    "<!-- /ko -->",
    "k.shtml": '<!--#if expr="$a" -->\n<tr><td>Oats</td><td><!--#echo var="n" --></td></tr>\n<!--#endif -->',
    "l.html": "{{ range .Crops }}\n<tr><td>{{ .Name }}</td><td>{{ .Sacks }}</td></tr>\n{{ end }}",
    "m.html": f"{{% for crop in crops %}}\n{ROW}\n{{% endfor %}}",
    "n.php": "<?php foreach ($crops as $c): ?>\n<tr><td><?= $c ?></td><td><?= $n ?></td></tr>\n<?php endforeach; ?>",
    "o.erb": "<% crops.each do |c| %>\n<tr><td><%= c %></td><td><%= n %></td></tr>\n<% end %>",
    "p.cshtml": "@foreach (var c in Model.Crops)\n{\n<tr><td>@c.Name</td><td>@c.Sacks</td></tr>\n}",
    "r.html": '<!--/*/ <th:block th:each="c : ${crops}"> /*/-->\n<tr><td>[[${c}]]</td><td>[(${n})]</td></tr>\n'
    "<!--/*/ </th:block> /*/-->",
    "s.html": '<tr th:each="c : ${crops}"><td th:text="${c}"/><td th:text="${n}"/></tr>\n'
    '<tr th:remove="all"><td>Oats</td></tr>',
    "t.html": '<tr app-crop *ngFor="let c of crops" [crop]="c"></tr>',
    "u.html": '<tr th:replace="~{crops :: row}"></tr>',
    "v.html": f"@isset($crop)\n{ROW}\n@endisset",
    "w.tpl": "{foreach $crops as $c}\n<tr><td>{$c.name}</td><td>{$c.sacks}</td></tr>\n{/foreach}",
    "x.ejs": "<% crops.forEach(c => { %>\n<tr><td><%= c %></td><td><%= n %></td></tr>\n<% }) %>",
    "q.html": "<!-- BEGIN crop -->\n<tr><td>Oats</td><td>4</td></tr>\n<!-- END crop -->",
}


def source(name, table):
    return Source(name, content=(f"<template>\n{table}\n</template>" if name.endswith(".vue") else table).encode())


def table(rows, head=HEAD):
    return f"<table>\n<caption>Harvest</caption>\n{head}\n{rows}\n</table>"


@pytest.mark.parametrize("name", LOOPS)
def test_a_sound_template_draws_nothing(name):
    assert kootable.lint(source(name, table(LOOPS[name])), profile="html") == []


@pytest.mark.parametrize("name", LOOPS)
def test_a_template_still_draws_what_it_lacks(name):
    html = table(LOOPS[name]).replace("<caption>Harvest</caption>", "")
    assert [finding.rule for finding in kootable.lint(source(name, html), profile="html")] == ["missing-caption"]


@pytest.mark.parametrize("name", LOOPS)
def test_a_loop_is_wrapped_whole(name):
    fixed = kootable.fix(source(name, table(LOOPS[name]))).decode()
    assert f"</thead>\n<tbody>\n{LOOPS[name]}\n</tbody>\n<tfoot></tfoot>" in fixed


@pytest.mark.parametrize(
    "rows",
    [
        f"{{% if crops %}}{HEAD}{{% for crop in crops %}}{ROW}{{% endfor %}}{{% endif %}}",
        f'<ng-container *ngFor="let farm of farms">{HEAD}{ROW}</ng-container>',
        f"<!-- BEGIN farm -->{HEAD}<tr><td>Oats</td><td>4</td></tr><!-- END farm -->",
        f"<?php if ($a) {{ ?>{HEAD}<tr><td>Oats</td><td>4</td></tr><?php }} ?>",
        f'<tbody data-bind="foreach: farms">{HEAD}{ROW}</tbody>',
        HEAD.replace("<tr>", '<tr v-if="wide">') + "<tr v-else><td>Oats</td><td>4</td></tr>",
        f"{HEAD}\n#foreach($c in $crops)\n<tr><td>$c</td><td>$n</td></tr>\n#end",
        f"{HEAD}<for-each><tr><td>Oats</td><td>4</td></tr></for-each>",
    ],
)
def test_no_header_is_cut_out_of_a_block_or_of_what_is_not_understood(rows):
    assert "<thead" not in kootable.fix(table(rows, ""), unsafe=True)


@pytest.mark.parametrize(
    "html",
    [
        table('<!--#include virtual="rows.html" -->'),
        table('<!-- #include file="rows.asp" -->'),
        table('<esi:include src="/rows"/>'),
        table("<ng-content></ng-content>"),
        table(f'<div th:each="c : ${{crops}}" th:remove="tag">{ROW}</div>'),
        table('<tbody><app-row *ngFor="let c of crops" [crop]="c"></app-row></tbody>'),
        '<table><caption th:text="#{a}"></caption>'
        '<tr><th th:text="#{b}"></th><th><span th:text="#{c}"></span></th></tr>'
        '<tr th:each="c : ${crops}"><td th:text="${c}"></td><td th:text="${n}"></td></tr></table>',
        '<table mat-table aria-label="Harvest"><ng-container matColumnDef="a"><th mat-header-cell *matHeaderCellDef>A'
        '</th><td mat-cell *matCellDef="let c">{{c}}</td></ng-container><tr mat-row *matRowDef="let r"></tr></table>',
        table('<tr th:if="${a}" id="x"><td>1</td><td>2</td></tr><tr th:unless="${a}" id="x"><td>3</td><td>4</td></tr>'),
    ],
)
def test_what_a_framework_fills_in_is_not_missing(html):
    assert kootable.lint(html, profile="html") == []


def test_headers_get_their_scope_around_a_condition():
    head = "<thead><tr><th>Crop</th>{% if staff %}<th>Cost</th>{% endif %}</tr></thead>"
    assert len(re.findall('scope="col"', kootable.fix(table(f"<tbody>{ROW}</tbody>", head)))) == 2


@pytest.mark.parametrize(
    "rows",
    [
        "<tr><td>Oats</td><td>[[${n}]]</td></tr>",
        '<c:forEach var="c" items="${crops}"><tr><td>${c.name}</td><td>${c.sacks}</td></tr></c:forEach>',
        "<#list crops as c><tr><td>${c.name}</td><td>${c.sacks}</td></tr></#list>",
    ],
)
def test_a_placeholder_gives_no_datatype(rows):
    assert "datatype" not in kootable.fix(table(rows), unsafe=True)


@pytest.mark.parametrize("row", ["<tr>", "<tr key={c.id}>"])
@pytest.mark.parametrize("name", ["Harvest.tsx", "harvest.html"])
def test_jsx_is_refused_by_name(name, row):
    jsx = "<table><tbody>{crops.map(c => " + row + "<td>{c.name}</td></tr>)}</tbody></table>"
    with pytest.raises(kootable.KootableError, match="JSX"):
        kootable.lint(source(name, jsx))


def test_a_page_that_only_speaks_of_templates_is_checked_in_full():
    sample = '<pre>&lt;tr *ngFor="let c of crops"&gt; @for (c of crops) { }</pre><p>Write to me@end.example</p>'
    fixed = kootable.fix(sample + table("<tr><td>Oats</td><td>4</td></tr>"), unsafe=True)
    assert fixed.startswith(sample) and kootable.lint(fixed) == []
