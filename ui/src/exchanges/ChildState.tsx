import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, body } from '../api/client';
import { listOf, objectOf, textOf } from '../kit/json';
import { Select } from '../kit/Select';
import { inWords } from '../kit/words';
import { TRIGGERS } from '../services/editor/mapping';

/** The field of a notification from which a journey's stand-in takes its state. */
export const CHILD_STATE = 'childState';

/** The states of a stand-in that its journey has a trigger for. */
async function statesOf(applicationId: string): Promise<string[]> {
  const read = async (id: string) =>
    (await body(api.GET('/api/applications/{id}', { params: { path: { id } } }))).application;
  const { serviceCode, parentApplicationId } = await read(applicationId);
  const id = parentApplicationId && (await read(parentApplicationId)).changeRequestId;
  if (!id) return [];
  const mapping = await body(api.GET('/change-requests/{id}/journey-mapping', { params: { path: { id } } }));
  const triggers = listOf(objectOf(mapping)[TRIGGERS]).map(objectOf);
  return [
    ...new Set(
      triggers.filter((each) => each.childServiceCode === serviceCode).map((each) => textOf(each.childState)),
    ),
  ];
}

interface Props {
  applicationId: string;
  isRequired: boolean;
  value: string | null;
  onChange: (state: string) => void;
}

export function ChildState({ applicationId, ...field }: Props): ReactNode {
  const { data: states = [] } = useQuery({
    queryKey: ['child states', applicationId],
    queryFn: () => statesOf(applicationId),
  });
  return (
    <Select
      label="The application’s new state"
      name={CHILD_STATE}
      hint={`Its journey moves on by this. For any other state, add the field ${CHILD_STATE}.`}
      choices={states.map((id) => ({ id, label: inWords(id) }))}
      {...field}
    />
  );
}
