generatorName: go
gitHost: example.com
gitUserId: sdk
gitRepoId: greed
additionalProperties:
  packageName: greed
  enumClassPrefix: true
  # Without these two, a new field or type of event is an error.
  useOneOfDiscriminatorLookup: true
  disallowAdditionalPropertiesIfNotPresent: false
