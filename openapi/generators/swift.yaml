generatorName: swift6
additionalProperties:
  projectName: Greed
  # Without it, a new type of event is an error.
  oneOfUnknownDefaultCase: true
