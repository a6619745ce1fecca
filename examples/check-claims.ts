// Read a document, pick the evidence, and check claims against it. It needs no model and no network.
import { readFile } from 'node:fs/promises';
import { checkClaim, readDocument, selectEvidence } from 'footnote-bot';

const bytes = await readFile(new URL('sample/installer-offer.html', import.meta.url));
const offer = await readDocument(bytes, { name: 'installer-offer.html' });

for (const claim of [
  'After the grant, the heat pumps cost €36,900.',
  'After the grant, the heat pumps cost €26,900.',
]) {
  const passages = selectEvidence([offer], [claim], { tokens: 200 }).map(({ text }) => text);
  console.log(`${checkClaim(claim, passages).verdict}: ${claim}`);
}
