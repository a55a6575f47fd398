import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { RotateCcw, Save } from 'lucide-react';
import { type ReactNode, useMemo, useRef } from 'react';
import { Form } from 'react-aria-components';
import { flushSync } from 'react-dom';
import { api, body, type Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { refresh } from '../api/queries';
import { useCommands } from '../commands/registry';
import { Button } from '../kit/Button';
import { openDialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { problemsOf } from '../kit/problems';
import { createStore, useStore } from '../kit/store';
import { announce } from '../kit/toast';
import { useSettled } from '../kit/useSettled';

type Text = Schema<'LetterText'>;
type Template = Schema<'LetterTemplate'>;

/** Unsaved wording, by template. It outlasts a look at another template or screen. */
export const drafts = createStore<Record<string, Text | undefined>>({});

function setDraft(name: string, draft: Text | undefined): void {
  drafts.set({ ...drafts.get(), [name]: draft });
}

async function save({ name, label }: Template, text: Text): Promise<void> {
  await api.PUT('/api/letter-templates/{name}', { params: { path: { name } }, body: text }).finally(refresh);
  if (drafts.get()[name] === text) setDraft(name, undefined);
  announce(`“${label}” was saved. New letters will use it.`);
}

function confirmRestore({ name, label }: Template): void {
  const restore = async (): Promise<void> => {
    await api.DELETE('/api/letter-templates/{name}', { params: { path: { name } } }).finally(refresh);
    setDraft(name, undefined);
    announce(`“${label}” has its standard wording again.`);
  };
  openDialog(
    <FormDialog
      title="Restore the standard wording?"
      subtitle={label}
      submitLabel="Restore"
      isDestructive
      onSubmit={restore}
    >
      <p className="soft">
        Your office’s wording is erased. Letters that were already written do not change.
      </p>
    </FormDialog>,
  );
}

interface Props {
  template: Template;
  fields: Schema<'LetterTemplates'>['fields'];
}

export function TemplateEditor({ template, fields }: Props): ReactNode {
  const { name } = template;
  const draft = useStore(drafts)[name];
  const text = draft ?? { subject: template.subject, body: template.body };
  const change = (changes: Partial<Text>): void => {
    const next = { ...text, ...changes };
    setDraft(name, next.subject === template.subject && next.body === template.body ? undefined : next);
  };

  const settled = useSettled(draft, 300);
  const preview = useQuery({
    queryKey: ['preview', name, settled],
    queryFn: ({ signal }) =>
      body(
        api.POST('/api/letter-templates/{name}/preview', {
          params: { path: { name } },
          body: settled ?? text,
          signal,
        }),
      ),
    enabled: settled !== undefined,
    placeholderData: keepPreviousData,
  });
  const error = draft && preview.error;
  const problems = useMemo(() => problemsOf(error), [error]);
  const shown = (draft && preview.data) ?? template.preview;

  const jobs = useJobs();
  const submit = (): void => draft && jobs.start('save', () => save(template, draft));
  useCommands('Template', [{ label: 'Save this template', icon: Save, shortcut: 'Mod+Enter', run: submit }]);

  const form = useRef<HTMLFormElement>(null);
  const lastTyped = useRef<keyof Text>('body');
  const insert = (field: string): void => {
    const part = lastTyped.current;
    const input = form.current?.querySelector<HTMLTextAreaElement>(`[name=${part}]`);
    if (!input) return;
    const before = `${text[part].slice(0, input.selectionStart)}{{ ${field} }}`;
    flushSync(() => change({ [part]: before + text[part].slice(input.selectionEnd) }));
    input.focus();
    input.setSelectionRange(before.length, before.length);
  };
  const field = (part: keyof Text, label: string, rows?: number): ReactNode => (
    <TextField
      label={label}
      name={part}
      rows={rows}
      value={text[part]}
      onFocus={() => (lastTyped.current = part)}
      onChange={(typed) => change({ [part]: typed })}
    />
  );

  return (
    <>
      <Form
        ref={form}
        className="stack"
        validationBehavior="aria"
        validationErrors={problems}
        onSubmit={(event) => {
          event.preventDefault();
          submit();
        }}
      >
        <p className="soft">
          {template.about} Text between <code>{'{% if paid %}'}</code> and <code>{'{% endif %}'}</code>{' '}
          appears only when that field has a value.
        </p>
        {field('subject', 'Subject')}
        {field('body', 'Letter', 8)}
        <div className="row wrap template-fields" role="group" aria-label="Fields to insert">
          <span className="field-label">Insert</span>
          {fields.map((each) => (
            <button key={each.name} type="button" title={each.about} onClick={() => insert(each.name)}>
              {each.name}
            </button>
          ))}
        </div>
        <div className="row">
          {template.edited && (
            <Button variant="quiet" icon={RotateCcw} onPress={() => confirmRestore(template)}>
              Restore standard
            </Button>
          )}
          <span className="push" />
          {draft && <Button onPress={() => setDraft(name, undefined)}>Discard changes</Button>}
          <Button
            type="submit"
            variant="primary"
            shortcut="Mod+Enter"
            isDisabled={!draft}
            isPending={jobs.isBusy('save')}
          >
            Save
          </Button>
        </div>
      </Form>
      <section className="stack template-preview" aria-label="Preview" tabIndex={0}>
        <h2 className="eyebrow">Preview, with sample values</h2>
        {error ? (
          <p className="records-empty">There is no preview until the mistake is mended.</p>
        ) : (
          <div className="letter stack">
            <strong>{shown.subject}</strong>
            <p className="prose">{shown.body}</p>
          </div>
        )}
      </section>
    </>
  );
}
