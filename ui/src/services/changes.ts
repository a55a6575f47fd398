/** What can be done to a change request. */
import { api, body, type Schema } from '../api/client';
import { refresh } from '../api/queries';
import { navigate, servicePath } from '../shell/routes';
import { type ChangeRequest, SOURCE_ROUTES } from './queries';
import { dropUnsaved, keepUnsaved, noteSaved } from './unsaved';

type Kind = Schema<'ServiceKind'>;

export async function saveSource(id: string, kind: Kind, source: unknown): Promise<void> {
  await api.PUT(SOURCE_ROUTES[kind], { params: { path: { id } }, body: source }).finally(refresh);
  noteSaved(id, source);
}

export function publish(id: string): Promise<ChangeRequest> {
  return body(api.POST('/change-requests/{id}/publish', { params: { path: { id } } })).finally(refresh);
}

export async function discard(id: string): Promise<void> {
  await api.POST('/change-requests/{id}/discard', { params: { path: { id } } }).finally(refresh);
  dropUnsaved(id);
}

/** Makes a draft and opens it. A mapping with faults opens unsaved, since the editor is where it can be mended. */
export async function startDraft(
  service: Schema<'NewChangeRequest'>,
  kind: Kind,
  source: unknown,
): Promise<void> {
  const { serviceCode, serviceName } = service;
  const { id } = await body(api.POST('/change-requests', { body: { serviceCode, serviceName } }));
  try {
    if (source !== null) await saveSource(id, kind, source);
  } catch (error) {
    if (kind === 'service') {
      await discard(id);
      throw error;
    }
    keepUnsaved(id, source, null);
  }
  navigate(servicePath(id));
}
