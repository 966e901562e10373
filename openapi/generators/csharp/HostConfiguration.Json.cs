// Mends two faults of the generated JSON settings, through the hook that the generator leaves.

using System;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Serialization;
using Greed.Model;

namespace Greed.Client;

public partial class HostConfiguration
{
    partial void OnHostConfigurationCreated()
    {
        var converters = _jsonOptions.Converters;
        // It comes before each enum's own converter, and sends a face under its C# name.
        converters.Remove(converters.OfType<JsonStringEnumConverter>().Single());
        converters.Insert(0, new AnyEventConverter());
    }

    /// <summary>Gives an UnknownEvent where the generated converter would throw.</summary>
    private sealed class AnyEventConverter : EventJsonConverter
    {
        public override Event Read(ref Utf8JsonReader reader, Type type, JsonSerializerOptions options)
        {
            var ahead = reader;
            var common = JsonSerializer.Deserialize<UnknownEvent>(ref ahead, options)!;
            var variant = common.Type.Replace("_", "");
            if (type.GetProperties().Any(it => it.Name.Equals(variant, StringComparison.OrdinalIgnoreCase)))
                return base.Read(ref reader, type, options);
            reader = ahead;
            return new Event(common);
        }
    }
}
