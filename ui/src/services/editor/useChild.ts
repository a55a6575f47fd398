import type { Schema } from '../../api/client';
import { textOf, valueAt } from '../../kit/json';
import { useGenerated, useServices } from '../queries';
import { useEditing } from './context';
import { LOCAL_SOURCE, type Stage } from './mapping';

/** The states and form of the version that a stage runs. Undefined for one that runs elsewhere, or is not known. */
export function useChild(stage: Stage): Pick<Schema<'Generated'>, 'states' | 'form'> | undefined {
  const pinned = textOf(valueAt(useEditing().mapping, [...stage.path, 'changeRequestId']));
  const current = useServices().data?.find(({ serviceCode }) => serviceCode === stage.code);
  const isLocal = stage.source === LOCAL_SOURCE;
  const isOther = isLocal && pinned !== '' && pinned !== current?.changeRequestId;
  const other = useGenerated(isOther ? pinned : undefined).data;
  return isLocal ? (other ?? current) : undefined;
}
