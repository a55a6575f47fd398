import { useMutation } from '@tanstack/react-query';
import { CircleCheck, PlugZap } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { Form } from 'react-aria-components';
import { api, ApiError, body, type Schema } from '../api/client';
import { refresh } from '../api/queries';
import { Button } from '../kit/Button';
import { Problem } from '../kit/states';
import { announce } from '../kit/toast';
import { SettingField } from './SettingField';

type Values = Record<string, string>;

/** One group of settings, which is saved and tested by itself. */
export function Section({
  section: { title, about, service, settings },
  children,
}: {
  section: Schema<'SettingsSection'>;
  children?: ReactNode;
}): ReactNode {
  const headingId = useId();
  const form = useRef<HTMLFormElement>(null);
  const [values, setValues] = useState<Values>({});
  const [faults, setFaults] = useState<Values>({});
  const [outcome, setOutcome] = useState<Schema<'SettingsVerdict'> | null>(null);
  const [refusals, setRefusals] = useState(0);
  const isEdited = Object.keys(values).length > 0;

  const onMutate = (): void => {
    setFaults({});
    setOutcome(null);
  };
  const onError = (error: Error): void => {
    const names = (error instanceof ApiError && error.field?.split(',')) || [];
    const lines = error.message.split('\n');
    const isHere = (name?: string): boolean => settings.some((setting) => setting.name === name);
    const elsewhere = lines.filter((_, index) => !isHere(names[index]));
    setFaults(Object.fromEntries(names.map((name, index) => [name, lines[index] ?? ''])));
    setOutcome(elsewhere.length > 0 ? { works: false, message: elsewhere.join(' ') } : null);
    setRefusals((count) => count + 1);
  };
  useEffect(() => {
    form.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [refusals]);

  const save = useMutation({
    mutationFn: (sent: Values) => api.PUT('/api/settings', { body: { values: sent } }).then(refresh),
    onMutate,
    onError,
    onSuccess(_, sent) {
      // What was typed while it was being saved stays.
      setValues((now) =>
        Object.fromEntries(Object.entries(now).filter(([name, value]) => sent[name] !== value)),
      );
      announce(`${title} settings saved.`);
    },
  });
  const test = useMutation({
    mutationFn: (path: { service: Schema<'Service'> }) =>
      body(api.POST('/api/settings/test/{service}', { params: { path }, body: { values } })),
    onMutate,
    onError,
    onSuccess: setOutcome,
  });

  const change = (name: string, value: string | undefined): void => {
    setValues(value === undefined ? without(values, name) : { ...values, [name]: value });
    setFaults(without(faults, name));
    setOutcome(null);
  };
  const submit = (event: { preventDefault: () => void }): void => {
    event.preventDefault();
    if (!save.isPending) save.mutate(values);
  };

  return (
    <section
      className="settings-section"
      aria-labelledby={headingId}
      onKeyDownCapture={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && submit(event)}
    >
      <div className="settings-about">
        <h2 id={headingId}>{title}</h2>
        <p className="soft">{about}</p>
      </div>
      <Form ref={form} className="card" validationBehavior="aria" onSubmit={submit}>
        <div className="settings-fields">
          {settings.map((setting) => (
            <SettingField
              key={setting.name}
              setting={setting}
              typed={values[setting.name]}
              fault={faults[setting.name]}
              hasNewAddress={Boolean(setting.address && values[setting.address])}
              onChange={(value) => change(setting.name, value)}
            />
          ))}
          {children}
          {outcome?.works === false && <Problem>{outcome.message}</Problem>}
          {outcome?.works && (
            <p className="notice" data-tone="green" role="alert">
              <CircleCheck aria-hidden />
              {outcome.message}
            </p>
          )}
        </div>
        <div className="settings-actions row">
          {service && (
            <Button icon={PlugZap} isPending={test.isPending} onPress={() => test.mutate({ service })}>
              Test
            </Button>
          )}
          <span className="push faint">{isEdited && 'Not saved yet'}</span>
          <Button type="submit" variant={isEdited ? 'primary' : 'plain'} isPending={save.isPending}>
            Save
          </Button>
        </div>
      </Form>
    </section>
  );
}

function without(values: Values, name: string): Values {
  return Object.fromEntries(Object.entries(values).filter(([other]) => other !== name));
}
