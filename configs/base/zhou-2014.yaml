# Paper 2: Zhou, Hu and Guo, "Text Categorization Based on Clustering Feature Selection",
# Procedia Computer Science 31, 2014.
methods: [all-terms, kmf-euclidean, kmf-cosine]
protocols: [paper, cv10]
preprocess:
  language: en
  min_df: 1
selection:
  centroids: 3
  terms: 50
  reading: {weighting: counts, unit_rows: never, nc: euclidean, knn: euclidean}
