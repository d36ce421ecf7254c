# Both papers' methods on SciPy's docstrings, classed by subpackage. Nothing is downloaded.
dataset:
  name: demo
protocols: [paper, stable, cv10]
preprocess:
  language: en
clustering:
  paper:
    repeats: 3
