import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Schema } from '../../api/client';
import { labelOf } from '../../forms/answers';
import { Button, IconButton } from '../../kit/Button';
import { listOf, valueAt } from '../../kit/json';
import { useServices } from '../queries';
import { useEditing } from './context';
import { OtherNotes, PickInput, TextInput } from './inputs';
import { appended, type Stage, without } from './mapping';

const KINDS = [
  { list: 'certificates', noun: 'Certificate', key: 'certificateCode', add: 'Add a certificate' },
  { list: 'officerAttachment', noun: 'Officer’s attachment', key: 'attachmentKey', add: 'Add an attachment' },
] as const;

interface Props {
  stage: Stage;
  earlier: Stage[];
  form: Schema<'Form'> | undefined;
}

/** The files that earlier services pass to this one. */
export function Handovers({ stage, earlier, form }: Props): ReactNode {
  const { mapping, change, isLocked } = useEditing();
  const services = useServices().data;
  const kinds = KINDS.map((kind) => {
    const path = [...stage.path, 'attachmentsMapping', kind.list];
    return { ...kind, path, entries: listOf(valueAt(mapping, path)) };
  });
  const canAdd = !isLocked && earlier.length > 0;
  if (!canAdd && kinds.every(({ entries }) => entries.length === 0)) return null;

  const sources = earlier.filter(({ code }) => code).map(({ code, name }) => ({ id: code, label: name }));
  const targets = (form?.fields ?? [])
    .filter(({ type }) => type === 'file')
    .map((field) => ({ id: field.key, label: labelOf(field), detail: field.key }));
  const certificatesOf = (entry: unknown) => {
    const issued = services?.find(
      ({ serviceCode }) => serviceCode === valueAt(entry, ['sourceService']),
    )?.certificates;
    return [
      ...new Map(
        issued?.map(({ certificateCode: id, language }) => [id, { id, label: id, detail: language }]),
      ).values(),
    ];
  };

  return (
    <section className="stack" aria-label="Files from earlier services">
      <div className="row editor-heading">
        <h3>Files from earlier services</h3>
        {canAdd &&
          kinds.map(({ path, key, add }) => (
            <Button
              key={key}
              small
              variant="quiet"
              icon={Plus}
              onPress={() =>
                change(
                  appended(mapping, path, {
                    targetField: null,
                    sourceService: earlier.at(-1)?.code,
                    [key]: null,
                  }),
                )
              }
            >
              {add}
            </Button>
          ))}
      </div>
      {kinds.flatMap(({ path, entries, noun, key }) =>
        entries.map((entry, index) => (
          <div key={`${key} ${index}`} role="group" aria-label={`${noun} ${index + 1}`}>
            <div className="editor-entry">
              <PickInput
                label="From"
                path={[...path, index, 'sourceService']}
                choices={[...new Map(sources.map((each) => [each.id, each])).values()]}
              />
              {key === 'certificateCode' ? (
                <>
                  <TextInput label={noun} path={[...path, index, key]} suggestions={certificatesOf(entry)} />
                  <TextInput label="Language" path={[...path, index, 'language']} />
                </>
              ) : (
                <TextInput label={`${noun}, by its key`} path={[...path, index, key]} />
              )}
              <TextInput
                label="Into the field"
                path={[...path, index, 'targetField']}
                suggestions={targets}
              />
              {!isLocked && (
                <IconButton
                  label="Remove this file"
                  icon={X}
                  onPress={() => change(without(mapping, path, index))}
                />
              )}
            </div>
            <OtherNotes
              path={[...path, index]}
              except={new RegExp(`^(sourceService|targetField|language|${key})$`)}
            />
          </div>
        )),
      )}
    </section>
  );
}
