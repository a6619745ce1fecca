import { z } from 'zod';

type Schema = z.core.JSONSchema.JSONSchema;

/** The schema of what `type` accepts, without the parts that cost tokens and tell a model nothing. */
export function compactSchema(type: z.ZodType): Schema {
  const { $schema, ...schema } = z.toJSONSchema(type, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema }) {
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.format) delete jsonSchema.pattern;
    },
  });
  return schema;
}

/**
 * The schema in the subset that Groq's strict mode documents: every property required, so an optional one may be null.
 * Bounds and formats move to the description, where the model still reads them.
 */
export function strictSchema(schema: Schema): Schema {
  const { type, description, properties, required, additionalProperties, items, anyOf, oneOf, $defs, $ref, ...rest } =
    schema;
  if (type === 'object' && !properties) throw new TypeError('Strict JSON has no records. Use a list of objects.');
  const { enum: options, const: only, ...hints } = rest;
  const notes = Object.entries(hints).map(([keyword, value]) => `${keyword}: ${JSON.stringify(value)}`);
  const strict = (child: unknown): Schema => strictSchema(child as Schema);
  const property = (child: unknown, name: string): Schema =>
    required?.includes(name) ? strict(child) : { anyOf: [strict(child), { type: 'null' }] };
  return {
    type,
    description: [description, ...notes].filter(Boolean).join('; ') || undefined,
    enum: only === undefined ? options : [only],
    items: items && strict(items),
    anyOf: (anyOf ?? oneOf)?.map(strict),
    $ref,
    $defs: $defs && mapValues($defs, strict),
    ...(properties && {
      properties: mapValues(properties, property),
      required: Object.keys(properties),
      additionalProperties: false,
    }),
  };
}

function mapValues(record: object, change: (value: unknown, key: string) => Schema): Record<string, Schema> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}
