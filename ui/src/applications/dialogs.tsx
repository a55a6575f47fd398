/** The actions that need more than the inputs that the host lists. */
import { type ReactNode, useState } from 'react';
import { ActionDialog } from '../actions/ActionDialog';
import { ApiError, type Schema } from '../api/client';
import { storeFile, toSend } from '../forms/answers';
import { FileField } from '../forms/FileField';
import { FormFields } from '../forms/FormFields';
import { Dialog } from '../kit/Dialog';
import type { JsonObject } from '../kit/json';
import { Loaded } from '../kit/states';
import { OpenRequest } from './Notices';
import { useApplication } from './queries';

interface Props {
  action: Schema<'Action'>;
  row: Schema<'ApplicationRow'>;
}

export function UploadDialog({ action, row }: Props): ReactNode {
  const [file, setFile] = useState<File | null>(null);
  const more = async (): Promise<JsonObject> => {
    if (!file) throw new ApiError('Choose a file.', 422, 'file');
    return { file: await storeFile(file, 'file') };
  };
  return (
    <ActionDialog action={action} fileNumber={row.number} more={more}>
      <FileField label="File" name="file" isRequired value={file} onChange={setFile} />
    </ActionDialog>
  );
}

export function ResubmitDialog({ action, row }: Props): ReactNode {
  const query = useApplication(row.id);
  if (query.data) return <Resubmission action={action} page={query.data} />;
  return (
    <Dialog title={action.label} wide>
      <Loaded query={query} what="the form">
        {() => null}
      </Loaded>
    </Dialog>
  );
}

function Resubmission({
  action,
  page,
}: {
  action: Schema<'Action'>;
  page: Schema<'ApplicationPage'>;
}): ReactNode {
  const { formModel, requestForAction: request } = page.application;
  const [changed, setChanged] = useState<JsonObject>();
  const answers = changed ?? formModel;
  // A journey takes changes only for the service that asked.
  const fields = (page.form.fields ?? []).filter(
    ({ key }) => !page.summary.isJourney || key === request?.serviceCode,
  );
  return (
    <ActionDialog
      action={action}
      fileNumber={page.summary.number}
      wide
      hasUnsavedWork={changed !== undefined}
      more={async () => (changed ? { formModel: await toSend(fields, changed) } : {})}
    >
      {request && <OpenRequest request={request} />}
      <FormFields fields={fields} answers={answers} onChange={setChanged} />
    </ActionDialog>
  );
}
