import { type ReactNode, useState } from 'react';
import { api, ApiError, body } from '../api/client';
import { refresh } from '../api/queries';
import { useIntegrations } from '../integrations/queries';
import { openDialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import { Select } from '../kit/Select';
import { Problem } from '../kit/states';
import { announce } from '../kit/toast';
import { inWords } from '../kit/words';
import { exchangePath, navigate } from '../shell/routes';
import { exchangeFilters } from './filters';

/** No parameter can have this name. */
const CHOICE = 'the integration';

export function openNewExchange(): void {
  openDialog(<StartDialog first={exchangeFilters.get().integration} />);
}

const shown = (value: unknown): string =>
  typeof value === 'string' ? value : (JSON.stringify(value ?? undefined) ?? '');

export function StartDialog({ first }: { first?: string }): ReactNode {
  const { data, error } = useIntegrations();
  const integrations = data?.filter(({ enabled }) => enabled);
  const [code, setCode] = useState(first);
  // Only what was changed is sent, so that a default keeps its type.
  const [entered, setEntered] = useState<Record<string, string>>({});
  const integration = integrations?.find((each) => each.code === code);
  const typedFor = (name: string): string | undefined =>
    Object.hasOwn(entered, name) ? entered[name] : undefined;

  const submit = async (): Promise<void> => {
    if (!integration) throw new ApiError('Choose an integration.', 422, CHOICE);
    // The host would put the default in its place without a word.
    const emptied = integration.parameters.find(
      ({ name, mandatory }) => mandatory && typedFor(name)?.trim() === '',
    );
    if (emptied) throw new ApiError('This is required.', 422, emptied.name);
    const given = Object.fromEntries(Object.entries(entered).filter(([, value]) => value.trim()));
    const { id, number } = await body(
      api.POST('/exchanges/integration/{code}', {
        params: { path: { code: integration.code } },
        body: given,
      }),
    );
    navigate(exchangePath(id));
    void refresh();
    announce(`${number} was started.`);
  };

  return (
    <FormDialog title="New exchange" submitLabel="Start exchange" onSubmit={submit}>
      {error && <Problem>{error.message}</Problem>}
      <Select
        label="Integration"
        name={CHOICE}
        isRequired
        autoFocus
        hint={
          integrations?.length === 0
            ? 'No integration is enabled yet.'
            : integration?.parameters.length === 0
              ? 'It takes no parameters.'
              : undefined
        }
        choices={(integrations ?? []).map((each) => ({
          id: each.code,
          label: each.description,
          detail: each.code,
        }))}
        value={integration?.code ?? null}
        onChange={(next) => {
          setCode(next);
          setEntered({});
        }}
      />
      {integration?.parameters.map(({ name, label, mandatory, choices = [], default: usual }) => {
        const field = {
          name,
          label: label ?? inWords(name),
          isRequired: mandatory,
          value: typedFor(name) ?? shown(usual),
          onChange: (value: string) => setEntered({ ...entered, [name]: value }),
        };
        return choices.length > 0 ? (
          <Select
            key={name}
            {...field}
            value={field.value || null}
            choices={choices.map((id) => ({ id, label: id }))}
          />
        ) : (
          <TextField key={name} {...field} placeholder={mandatory ? undefined : shown(usual)} />
        );
      })}
    </FormDialog>
  );
}
