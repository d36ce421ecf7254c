# What `flexdoc reproduce` adds to the configs of paper 2's four collections.
baselines: true
sweep:
  selection.reading:
    values:
      - {weighting: counts, unit_rows: never, metric: euclidean}
      - {weighting: counts, unit_rows: never, metric: cosine}
      - {weighting: counts, unit_rows: before, metric: euclidean}
      - {weighting: counts, unit_rows: after, metric: euclidean}
      - {weighting: tfidf, unit_rows: never, metric: euclidean}
      - {weighting: tfidf, unit_rows: after, metric: euclidean}
    fixed: {protocols: paper}
