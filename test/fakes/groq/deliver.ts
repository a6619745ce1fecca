import type { Exchange } from '../server.ts';
import type { Mishap } from './faults.ts';
import type { Generation } from './generate.ts';
import type { Body, Refusal } from './wire.ts';

interface Delivery {
  body: Body;
  generation: Generation;
  headers: Record<string, string>;
  local: boolean;
  rejection?: Refusal;
  mishap?: Mishap;
  /** Takes as long as the model would to write this share of its answer. */
  write(share: number): Promise<void>;
}

export async function deliverWhole({ json, response }: Exchange, delivery: Delivery) {
  const { body, generation, headers, rejection, mishap } = delivery;
  await delivery.write(1);
  if (mishap === 'stall') return;
  if (mishap) return void response.destroy();
  if (rejection) return json({ error: rejection.error }, rejection.status, headers);
  const { text, reasoning, toolCalls, executedTools, finish, usage } = generation;
  const message = {
    role: 'assistant',
    content: text,
    reasoning,
    tool_calls: toolCalls[0] && toolCalls,
    executed_tools: executedTools,
  };
  const choices = [{ index: 0, message, finish_reason: finish }];
  json({ id: 'chatcmpl-1', object: 'chat.completion', model: body.model, choices, usage }, 200, headers);
}

export async function deliverStream({ response }: Exchange, delivery: Delivery) {
  const { body, generation, headers, local, rejection, mishap } = delivery;
  const { text, reasoning, thoughtShare, toolCalls, finish, usage } = generation;
  if (mishap === 'lost-response') return void response.destroy();

  const send = (fields: object) => {
    const chunk = { id: 'chatcmpl-1', object: 'chat.completion.chunk', model: body.model, ...fields };
    return new Promise((sent) => response.write(`data: ${JSON.stringify(chunk)}\n\n`, sent));
  };
  const choice = (delta: object, reason: string | null = null) => ({
    choices: [{ index: 0, delta, finish_reason: reason }],
  });

  response.writeHead(200, { 'content-type': 'text/event-stream', ...headers });
  await send(choice({ role: 'assistant', content: '' }));
  // No text comes until the reasoning is over.
  await delivery.write(thoughtShare);
  if (reasoning) await send(choice({ reasoning, channel: 'analysis' }));
  if (rejection) {
    const error = { ...rejection.error, status_code: rejection.status };
    return void response.end(`event: error\ndata: ${JSON.stringify({ error })}\n\n`);
  }

  // Pieces that ignore words, so that tags and citation marks are split as they are in life.
  const pieces = text.match(/^.{1,3}|.{1,48}/gsu) ?? [];
  for (const content of mishap ? pieces.slice(0, Math.ceil(pieces.length / 2)) : pieces) {
    if (response.destroyed) return;
    await delivery.write(((1 - thoughtShare) * content.length) / text.length);
    await send(choice({ content }));
  }
  if (mishap === 'stall') return;
  if (mishap === 'broken-stream') return void response.destroy();
  if (mishap === 'early-stop') await send({ ...choice({}), x_groq: { error: 'over_capacity' } });
  if (mishap) return void response.end();

  if (!text) await delivery.write(1 - thoughtShare);
  for (const [index, { function: call, ...rest }] of toolCalls.entries()) {
    await send(
      choice({ tool_calls: [{ index, ...rest, function: { ...call, arguments: call.arguments.slice(0, 5) } }] }),
    );
    await send(choice({ tool_calls: [{ index, function: { arguments: call.arguments.slice(5) } }] }));
  }
  await send({ ...choice({}, finish), ...(!local && { usage, x_groq: { usage } }) });
  if (local && body.stream_options?.include_usage) await send({ choices: [], usage });
  response.end('data: [DONE]\n\n');
}
