- id: kootable
  name: kootable lint
  description: Check HTML tables.
  entry: kootable lint
  language: python
  types: [html]
  # kootable spreads large runs over the cores itself, and one run gives one count by rule.
  require_serial: true

- id: kootable-fix
  name: kootable lint --fix
  description: Mend HTML tables without changing their text or values, then check them.
  entry: kootable lint --fix
  language: python
  types: [html]
  require_serial: true

# A hook of its own: few projects want every README checked, and `types_or` would undo a user's own `types`.
- id: kootable-markdown
  name: kootable lint (Markdown)
  description: Check the tables in Markdown.
  entry: kootable lint
  language: python
  types: [markdown]
  require_serial: true
