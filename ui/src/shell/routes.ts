export { navigate } from 'wouter/use-hash-location';

export const QUEUE_PATH = '/';
export const EVENTS_PATH = '/events';
export const PAYMENTS_PATH = '/payments';
export const NOTIFICATIONS_PATH = '/notifications';
export const ATTENTION_PATH = '/attention';
export const TEMPLATES_PATH = '/templates';
export const SETTINGS_PATH = '/settings';
export const APPLICATIONS_PATH = '/applications';
export const SERVICES_PATH = '/services';
export const EXCHANGES_PATH = '/exchanges';
export const GATEWAY_PATH = '/gateway';
export const INTEGRATIONS_PATH = '/gateway/integrations';
export const SENDERS_PATH = '/gateway/senders';
export const EXCHANGE_PATTERN = '/exchanges/:id';
export const INTEGRATION_PATTERN = '/gateway/integrations/:code';
export const APPLICATION_PATTERN = '/applications/:id';
export const SERVICE_PATTERN = '/services/:id';
export const PAY_PATTERN = '/pay/:id';
export const REQUEST_PATTERN = '/requests/:id/:fileId?/:tab?';

/** `tab` is the label of the tab to open at, in lower case. */
export function requestPath(requestId: string, fileId?: string, tab?: string): string {
  const parts = [requestId, fileId, tab].filter((part) => part !== undefined);
  return `/requests/${parts.map(encodeURIComponent).join('/')}`;
}

export function applicationPath(id: string): string {
  return `${APPLICATIONS_PATH}/${encodeURIComponent(id)}`;
}

export function servicePath(changeRequestId: string): string {
  return `${SERVICES_PATH}/${encodeURIComponent(changeRequestId)}`;
}

export function exchangePath(id: string): string {
  return `${EXCHANGES_PATH}/${encodeURIComponent(id)}`;
}

export function integrationPath(code: string): string {
  return `${INTEGRATIONS_PATH}/${encodeURIComponent(code)}`;
}
