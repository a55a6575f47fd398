import { createParser } from 'eventsource-parser';
import { createStore } from '../kit/store';
import { call } from './client';
import { refresh } from './queries';

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5_000;

export const liveState = createStore<'connecting' | 'live' | 'reconnecting'>('connecting');

/** Reads the event stream until it ends. `EventSource` cannot send the token, so this uses `fetch`. */
async function listen(onChange: () => void): Promise<void> {
  const reader = (await call('/api/events')).body?.getReader();
  if (!reader) return;
  const parser = createParser({ onEvent: onChange });
  const decoder = new TextDecoder();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    parser.feed(decoder.decode(chunk.value, { stream: true }));
  }
}

/** Keeps every screen current. The host sends an event on connecting, which makes up for any that were missed. */
export async function stayLive(): Promise<never> {
  let delay = FIRST_RETRY_MS;
  const onChange = (): void => {
    delay = FIRST_RETRY_MS;
    liveState.set('live');
    void refresh();
  };
  for (;;) {
    // A host that restarted may have a new token, and only asking again shows that.
    await listen(onChange).catch(refresh);
    liveState.set('reconnecting');
    await new Promise((resolve) => setTimeout(resolve, delay));
    delay = Math.min(delay * 2, LONGEST_RETRY_MS);
  }
}
