export { navigate } from 'wouter/use-hash-location';

export const QUEUE_PATH = '/';
export const EVENTS_PATH = '/events';
export const REQUEST_PATTERN = '/requests/:id/:fileId?';

export function requestPath(requestId: string, fileId?: string): string {
  const ids = fileId === undefined ? [requestId] : [requestId, fileId];
  return `/requests/${ids.map(encodeURIComponent).join('/')}`;
}
