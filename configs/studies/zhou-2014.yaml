# What `flexdoc reproduce` adds to the configs of paper 2's four collections.
baselines: true
sweep:
  selection.reading:
    values:
      - {weighting: counts, unit_rows: never, nc: euclidean, knn: euclidean}
      - {weighting: counts, unit_rows: never, nc: euclidean, knn: cosine}
      - {weighting: counts, unit_rows: never, nc: cosine, knn: cosine}
      - {weighting: counts, unit_rows: before, nc: euclidean, knn: euclidean}
      - {weighting: counts, unit_rows: after, nc: euclidean, knn: euclidean}
      - {weighting: binary, unit_rows: never, nc: euclidean, knn: euclidean}
      - {weighting: tfidf, unit_rows: never, nc: euclidean, knn: euclidean}
      - {weighting: tfidf, unit_rows: after, nc: cosine, knn: cosine}
    fixed: {protocols: paper}
