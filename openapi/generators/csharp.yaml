generatorName: csharp
additionalProperties:
  packageName: Greed
# The project there takes its libraries from the .NET SDK, which has all of them but Polly.
templateDir: openapi/generators/csharp
openapiGeneratorIgnoreList:
  - src/Greed/Extensions/IHttpClientBuilderExtensions.cs
files:
  # Without it, a list of faces is sent under the wrong names, and a new type of event throws.
  HostConfiguration.Json.cs:
    folder: src/Greed/Client
