import { CircleAlert, Route, Save, TriangleAlert, Undo2, Workflow } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import { ApiError } from '../../api/client';
import { useJobs } from '../../api/perform';
import { ViewTabs } from '../../case/ViewTabs';
import { type Command, useCommands } from '../../commands/registry';
import { Button, IconButton } from '../../kit/Button';
import { openDialog } from '../../kit/Dialog';
import { FormDialog } from '../../kit/FormDialog';
import { Empty, Failure, Loading } from '../../kit/states';
import { announce } from '../../kit/toast';
import { counted } from '../../kit/words';
import { saveSource } from '../changes';
import type { Version } from '../queries';
import { dropUnsaved } from '../unsaved';
import { VersionHeader } from '../VersionHeader';
import { generatedViews } from '../views';
import { EditingContext } from './context';
import { FindingList } from './FindingList';
import type { Finding } from './findings';
import { stagesOf } from './mapping';
import { Sequence } from './Sequence';
import { StageForm } from './StageForm';
import { type Draft, useDraft } from './useDraft';
import './editor.css';

export function JourneyEditor(version: Version): ReactNode {
  const { change } = version;
  const draft = useDraft(version);
  const { mapping, isLocked, unsaved, findings, undo } = draft;
  const jobs = useJobs();
  const [index, select] = useState<number>();
  const [tab, setTab] = useState('diagram');
  const [isEnlarged, setEnlarged] = useState(false);
  const stages = stagesOf(mapping);
  const stage = stages.find((each) => each.index === index) ?? stages[0];

  const save = (): Promise<void> =>
    saveSource(change.id, 'journey', mapping).catch((error: unknown) => {
      if (!(error instanceof ApiError) || error.faults.length === 0) throw error;
      setTab('problems');
      throw new Error(
        `Not saved: mend the ${counted(error.faults.length, 'fault')} under Problems first. Your changes are kept.`,
      );
    });
  const toSave: Command = {
    label: 'Save',
    icon: Save,
    shortcut: 'Mod+s',
    run: () => jobs.start('save', () => save().then(() => announce('The draft was saved.'))),
  };
  useCommands('Journey', [
    ...(isLocked ? [] : [toSave]),
    ...(undo ? [{ label: 'Undo', icon: Undo2, shortcut: 'u', repeats: true, run: undo }] : []),
    ...(unsaved ? [{ label: 'Drop the unsaved changes', run: () => confirmDropping(change.id) }] : []),
  ]);

  const show = ({ stage: at, path }: Finding): void => {
    flushSync(() => {
      select(at?.index);
      setEnlarged(false);
    });
    document.querySelector<HTMLElement>(`[data-path="${CSS.escape(path)}"] :is(input, button)`)?.focus();
  };
  const views = generatedViews(
    change.serviceName,
    draft.generated,
    <NothingMade draft={draft} onShow={() => setTab('problems')} />,
    stage?.name,
  );
  if (!isLocked)
    views.push({
      label: 'Problems',
      icon: CircleAlert,
      count: findings.length,
      content: <FindingList onShow={show} />,
    });

  return (
    <EditingContext value={draft}>
      <VersionHeader
        change={change}
        kind="journey"
        source={mapping}
        onImport={draft.change}
        beforePublishing={unsaved || !change.kind ? save : undefined}
      >
        {!isLocked && (
          <>
            <IconButton label="Undo" icon={Undo2} shortcut="u" isDisabled={!undo} onPress={undo} />
            <span
              className="editor-saved"
              role="status"
              aria-label="Saving"
              data-unsaved={unsaved ? true : undefined}
            >
              {unsaved ? 'Unsaved changes' : change.kind ? 'Saved' : 'Empty'}
            </span>
            <Button icon={Save} isPending={jobs.isBusy('save')} onPress={toSave.run}>
              Save
            </Button>
          </>
        )}
      </VersionHeader>
      <div className="case">
        {!isEnlarged && <Sequence stages={stages} selected={stage} onSelect={select} />}
        <div className="case-work stack service-work editor-work">
          <Overtaken version={version} draft={draft} />
          {!stage ? (
            <Empty
              icon={Route}
              title="This journey has no services"
              text={isLocked ? 'None was added.' : 'Add the first one, or import a mapping.'}
            />
          ) : (
            <>
              {!isEnlarged && (
                <StageForm key={stage.index} stage={stage} earlier={stages.slice(0, stages.indexOf(stage))} />
              )}
              <ViewTabs
                subject="Journey"
                views={views}
                selected={tab}
                onSelect={setTab}
                isEnlarged={isEnlarged}
                onEnlarge={setEnlarged}
              />
            </>
          )}
        </div>
      </div>
    </EditingContext>
  );
}

function confirmDropping(id: string): void {
  openDialog(
    <FormDialog
      title="Drop the unsaved changes?"
      submitLabel="Drop changes"
      isDestructive
      onSubmit={() => Promise.resolve(dropUnsaved(id))}
    >
      <p className="soft">The journey goes back to what was last saved. Export it first to keep a copy.</p>
    </FormDialog>,
  );
}

/** Says so when someone else has saved, published or discarded the draft under these edits. */
function Overtaken({
  version: { change, saved },
  draft: { unsaved },
}: {
  version: Version;
  draft: Draft;
}): ReactNode {
  const isSaving = useJobs().isBusy('save');
  if (!unsaved || isSaving) return null;
  const isDraft = change.status === 'DRAFT';
  if (isDraft && [unsaved.base, JSON.stringify(unsaved.mapping)].includes(JSON.stringify(saved))) return null;
  return (
    <div className="notice editor-offer" data-tone="amber" role="alert">
      <TriangleAlert aria-hidden />
      <span>
        {isDraft
          ? 'Someone else saved this draft after you began. Saving replaces their changes with yours.'
          : `This draft was ${change.status.toLowerCase()} without the changes shown here. Start a new draft to keep them.`}
      </span>
      <Button small onPress={() => confirmDropping(change.id)}>
        Drop my changes
      </Button>
    </div>
  );
}

function NothingMade({
  draft: { generated, error, isLocked },
  onShow,
}: {
  draft: Draft;
  onShow: () => void;
}): ReactNode {
  if (error) return <Failure error={error} />;
  if (generated === undefined) return <Loading what="the workflow" />;
  return (
    <Empty
      icon={Workflow}
      title="Nothing is generated yet"
      text={isLocked ? 'This was never saved.' : 'It appears as soon as the mapping has no fault.'}
    >
      {!isLocked && <Button onPress={onShow}>Show the problems</Button>}
    </Empty>
  );
}
