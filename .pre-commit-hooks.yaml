- id: kootable
  name: kootable lint
  description: Check the tables in HTML and Markdown.
  entry: kootable lint
  language: python
  types_or: [html, markdown]
  # kootable spreads large runs over the cores itself, and one run gives one count by rule.
  require_serial: true

- id: kootable-fix
  name: kootable lint --fix
  description: Mend tables without changing their text or values, then check them.
  entry: kootable lint --fix
  language: python
  types_or: [html, markdown]
  require_serial: true
