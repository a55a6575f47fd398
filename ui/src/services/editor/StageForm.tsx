import type { ReactNode } from 'react';
import { useChangeRequests } from '../queries';
import { standingOf } from '../status';
import { useEditing } from './context';
import { Handovers } from './Handovers';
import { FlagInput, OtherNotes, PickInput, TextInput } from './inputs';
import { LOCAL_SOURCE, SOURCES, type Stage, withCode } from './mapping';
import { Outcomes } from './Outcomes';
import { useChild } from './useChild';

const HAS_INPUT =
  /^(serviceName|serviceCode|serviceSource|changeRequestId|required|stateMapping\.(approve|reject))$|^attachmentsMapping\.(certificates|officerAttachment)\[/;

/** All that the mapping says about one service. */
export function StageForm({ stage, earlier }: { stage: Stage; earlier: Stage[] }): ReactNode {
  const { mapping } = useEditing();
  const child = useChild(stage);
  const versions = useChangeRequests().data?.filter(({ serviceCode }) => serviceCode === stage.code) ?? [];
  const at = (key: string) => [...stage.path, key];
  return (
    <div
      className="editor-stage card"
      role="group"
      aria-label={`Service ${earlier.length + 1}: ${stage.name}`}
    >
      <section className="stack">
        <div className="editor-entry">
          <TextInput label="Name" path={at('serviceName')} />
          <TextInput
            label="Code"
            path={at('serviceCode')}
            withText={(code) => withCode(mapping, stage, code)}
          />
          <PickInput label="Runs on" path={at('serviceSource')} choices={SOURCES} usual={LOCAL_SOURCE} />
          {stage.source === LOCAL_SOURCE && (
            <PickInput
              label="Version"
              path={at('changeRequestId')}
              none="Latest when published"
              choices={versions
                .filter(({ status }) => status !== 'DISCARDED')
                .map((each) => ({
                  id: each.id,
                  label: standingOf(each, versions).label,
                  detail: `Started by ${each.createdBy}`,
                }))}
            />
          )}
        </div>
        <FlagInput
          label="Optional: the form asks whether it is needed, and the journey goes on if it is rejected"
          path={at('required')}
          isInverse
        />
        <OtherNotes path={stage.path} except={HAS_INPUT} />
      </section>
      <Outcomes stage={stage} states={child?.states} />
      <Handovers stage={stage} earlier={earlier} form={child?.form} />
    </div>
  );
}
