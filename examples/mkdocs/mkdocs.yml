site_name: Orchard
theme: readthedocs
plugins:
  - search
  - kootable
markdown_extensions:
  - admonition
