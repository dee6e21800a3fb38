project = "Orchard"
extensions = ["myst_parser", "kootable.sphinx"]
html_use_index = False
