"""From texts to weighted term matrices."""
