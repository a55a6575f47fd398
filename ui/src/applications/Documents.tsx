import { Award, Download, FileText } from 'lucide-react';
import { type ReactNode, useContext } from 'react';
import type { Schema } from '../api/client';
import { useJobs } from '../api/perform';
import { downloadFile } from '../forms/Value';
import { IconButton } from '../kit/Button';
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
  const jobs = useJobs();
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
                <li key={index} className="record row">
                  <Icon aria-hidden className="faint" />
                  <div className="file-figure">
                    <strong className="truncate">{name}</strong>
                    <span className="eyebrow truncate">{facts.filter(Boolean).join(' · ')}</span>
                  </div>
                  <span className="push" />
                  {fileId && (
                    <IconButton
                      label={`Download ${name}`}
                      icon={Download}
                      isPending={jobs.isBusy(fileId)}
                      onPress={() => jobs.start(fileId, () => downloadFile(fileId, fileName || name))}
                    />
                  )}
                </li>
              );
            })}
          </ul>
        </section>
      ))}
    </div>
  );
}
