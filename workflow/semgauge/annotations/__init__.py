"""Files, DataFrames and dicts -> Annotations. A reader only fills a Reading; `check` judges it."""
