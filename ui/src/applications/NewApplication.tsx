import { type ReactNode, useState } from 'react';
import { api, ApiError, body } from '../api/client';
import { refresh } from '../api/queries';
import { toSend } from '../forms/answers';
import { FormFields } from '../forms/FormFields';
import { openDialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { FormDialog } from '../kit/FormDialog';
import type { JsonObject } from '../kit/json';
import { Select } from '../kit/Select';
import { Problem } from '../kit/states';
import { announce } from '../kit/toast';
import { useServices } from '../services/queries';
import { applicationPath, navigate } from '../shell/routes';
import { detailOf, LOCALES } from './labels';
import './applications.css';

const APPLICANT_TYPES = [
  { id: 'INDIVIDUAL', label: 'Individual' },
  { id: 'ORGANIZATION', label: 'Organization' },
];

export function openNewApplication(): void {
  openDialog(<NewApplication />);
}

export function NewApplication({ first }: { first?: string }): ReactNode {
  const { data: services, error } = useServices();
  const [serviceCode, setServiceCode] = useState(first ?? null);
  const [who, setWho] = useState({ applicant: '', applicantType: 'INDIVIDUAL', locale: 'en-US' });
  // By service, so that a look at another service's form loses nothing.
  const [entered, setEntered] = useState<Record<string, JsonObject>>({});
  const service = services?.find((each) => each.serviceCode === serviceCode);
  const fields = service?.form.fields ?? [];
  const answers = entered[serviceCode ?? ''] ?? {};

  const submit = async (): Promise<void> => {
    if (!serviceCode) throw new ApiError('Choose a service.', 422, 'serviceCode');
    const unasked = { applicationDetails: null, applicationFormState: null, userAttachments: null };
    const submission = { ...who, ...unasked, serviceCode, formModel: await toSend(fields, answers) };
    const { id, applicationNumber } = await body(api.POST('/applications', { body: submission }));
    navigate(applicationPath(id));
    void refresh();
    announce(`${applicationNumber} was submitted.`);
  };
  const about = (name: keyof typeof who) => ({
    name,
    value: who[name],
    onChange: (value: string) => setWho({ ...who, [name]: value }),
  });

  return (
    <FormDialog
      title="New application"
      submitLabel="Submit application"
      wide
      hasUnsavedWork={who.applicant !== '' || Object.keys(entered).length > 0}
      onSubmit={submit}
    >
      {error && <Problem>{error.message}</Problem>}
      <div className="new-application">
        <Select
          label="Service"
          name="serviceCode"
          isRequired
          autoFocus
          hint={
            services?.length === 0
              ? 'No service is published yet.'
              : service?.fee
                ? detailOf(service)
                : undefined
          }
          choices={(services ?? [])
            .map((each) => ({
              id: each.serviceCode,
              label: each.serviceName,
              detail: each.kind === 'journey' ? 'Journey' : detailOf(each),
            }))
            .sort((a, b) => a.label.localeCompare(b.label))}
          value={serviceCode}
          onChange={setServiceCode}
        />
        <TextField label="Applicant" {...about('applicant')} />
        <Select label="Applies as" choices={APPLICANT_TYPES} {...about('applicantType')} />
        <Select label="Language" choices={LOCALES} {...about('locale')} />
      </div>
      {service && (
        <FormFields
          key={service.serviceCode}
          fields={fields}
          answers={answers}
          onChange={(next) => setEntered({ ...entered, [service.serviceCode]: next })}
        />
      )}
    </FormDialog>
  );
}
