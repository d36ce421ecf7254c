extends: zhou-2014
dataset:
  name: farm-ads
selection: {centroids: 4, terms: 50, reading: {knn: cosine}}
sweep:
  selection.centroids: {values: [1, 2, 3, 4, 5], fixed: {protocols: paper, selection.terms: 50}}
  selection.terms: {values: [10, 20, 30, 40, 50, 60, 70, 80, 90, 100], fixed: {protocols: paper}}
