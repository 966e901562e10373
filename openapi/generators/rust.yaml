generatorName: rust
additionalProperties:
  packageName: greed
