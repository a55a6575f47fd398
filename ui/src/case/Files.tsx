import { Files as FilesIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import type { Schema } from '../api/client';
import { useCommands } from '../commands/registry';
import { FeeStrip } from '../fees/FeeStrip';
import { DaysLeft, StateBadge } from '../request/status';
import { navigate, requestPath } from '../shell/routes';
import { FilePanel } from './FilePanel';
import './file.css';

interface Props {
  request: Schema<'RequestPage'>;
  file: Schema<'FileView'>;
  onShowFee: (() => void) | undefined;
}

/** The file being worked on and, when the request went to several ministries, a tab for each. */
export function Files({ request, file, onShowFee }: Props): ReactNode {
  const { files } = request;
  const show = (fileId: string): void => navigate(requestPath(request.id, fileId), { replace: true });
  const next = files[(files.indexOf(file) + 1) % files.length] ?? file;
  useCommands(
    'Request',
    next === file ? [] : [{ label: 'Next file', icon: FilesIcon, shortcut: 'f', run: () => show(next.id) }],
  );

  const panel = (
    <>
      <FilePanel file={file} />
      {file.ministry && <FeeStrip file={file} onOpen={onShowFee} />}
    </>
  );
  if (files.length === 1) return <div className="card">{panel}</div>;
  return (
    <Tabs className="card" selectedKey={file.id} onSelectionChange={(key) => show(String(key))}>
      <TabList className="file-tabs" aria-label="Ministry files">
        {files.map((each) => (
          <Tab key={each.id} id={each.id} className="file-tab">
            <strong>{each.number}</strong>
            <StateBadge {...each} />
            {each.urgency === 'overdue' && <DaysLeft {...each} />}
          </Tab>
        ))}
      </TabList>
      <TabPanel id={file.id}>{panel}</TabPanel>
    </Tabs>
  );
}
