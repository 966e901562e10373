generatorName: java
library: native
additionalProperties:
  invokerPackage: greed
  apiPackage: greed.api
  modelPackage: greed.model
  hideGenerationTimestamp: true
  # Without it, every event also matches UnknownEvent, which is an error.
  useOneOfDiscriminatorLookup: true
  # In this API null means absent, so the library that tells them apart is not needed.
  openApiNullable: false
