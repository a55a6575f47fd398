import { Award, FileText } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import type { Schema } from '../api/client';
import { FileRecord } from '../case/FileRecord';
import { filePath } from '../forms/Value';
import { objectOf, textOf } from '../kit/json';
import { fileSize } from '../kit/words';
import { FormContext, labelAt } from './labels';

const KINDS = [
  { list: 'certificates', title: 'Certificates', icon: Award, key: 'certificateCode' },
  { list: 'userAttachments', title: 'From the applicant', icon: FileText, key: 'attachmentName' },
  { list: 'officerAttachments', title: 'From officers', icon: FileText, key: 'attachmentKey' },
] as const;

export function countDocuments(application: Schema<'Application'>): number {
  return KINDS.reduce((sum, { list }) => sum + application[list].length, 0);
}

export function Documents({ application }: { application: Schema<'Application'> }): ReactNode {
  const fields = useContext(FormContext);
  return (
    <div className="records stack">
      {countDocuments(application) === 0 && (
        <p className="records-empty">Nothing is attached or issued yet.</p>
      )}
      {KINDS.filter(({ list }) => application[list].length > 0).map(({ list, title, icon: Icon, key }) => (
        <section key={list}>
          <h2 className="documents-title">{title}</h2>
          <ul aria-label={title}>
            {application[list].map(objectOf).map((entry, index) => {
              const [fileId, fileName] = [textOf(entry.fileId), textOf(entry.fileName)];
              const name = textOf(entry.certificateName) || labelAt(fields, textOf(entry[key]));
              const facts = [
                fileName,
                typeof entry.size === 'number' && fileSize(entry.size),
                textOf(entry.language),
                textOf(entry.expiresOn) && `Expires ${textOf(entry.expiresOn)}`,
                !fileId && 'Kept in another system',
              ];
              return (
                <FileRecord
                  key={index}
                  icon={Icon}
                  name={name}
                  facts={facts}
                  path={fileId && filePath(fileId)}
                  fileName={fileName}
                />
              );
            })}
          </ul>
        </section>
      ))}
    </div>
  );
}
