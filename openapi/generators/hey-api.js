// The config for @hey-api/openapi-ts. Give it the spec with --input, and a folder with --output.

export default {
  parser: {
    patch: {
      operations: {
        // The spec calls the stream's body a string, because other generators read all of it at
        // once. This generator yields each message's JSON, which is an event.
        "GET /v1/games/{game_id}/stream": ({ responses }) => {
          responses[200].content["text/event-stream"].schema = {
            $ref: "#/components/schemas/Event",
          };
        },
      },
    },
  },
};
