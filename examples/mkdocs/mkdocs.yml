site_name: Orchard
plugins:
  - search
  - kootable
markdown_extensions:
  - admonition
