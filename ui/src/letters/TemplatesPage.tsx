import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Tab, TabList, TabPanel, Tabs } from 'react-aria-components';
import { api, body } from '../api/client';
import { useSession } from '../api/queries';
import { Loaded } from '../kit/states';
import { useStore } from '../kit/store';
import { PageHeader } from '../shell/PageHeader';
import { drafts, TemplateEditor } from './TemplateEditor';
import './letters.css';

export function TemplatesPage(): ReactNode {
  const query = useQuery({
    queryKey: ['templates'],
    queryFn: ({ signal }) => body(api.GET('/api/letter-templates', { signal })),
  });
  const { connected } = useSession();
  const unsaved = useStore(drafts);
  return (
    <>
      <PageHeader title="Letter templates">
        {connected && (
          <span className="page-count faint">RMA’s requests use RMA’s own templates, not these.</span>
        )}
      </PageHeader>
      <Loaded query={query} what="the templates">
        {({ templates, fields }) => (
          <Tabs className="templates" orientation="vertical">
            <TabList className="template-names" aria-label="Templates">
              {templates.map(({ name, label, edited }) => (
                <Tab key={name} id={name}>
                  {label}
                  <span className="eyebrow">
                    {unsaved[name]
                      ? 'Unsaved changes'
                      : edited
                        ? 'Your office’s wording'
                        : 'Standard wording'}
                  </span>
                </Tab>
              ))}
            </TabList>
            {templates.map((template) => (
              <TabPanel key={template.name} id={template.name} className="template">
                <TemplateEditor template={template} fields={fields} />
              </TabPanel>
            ))}
          </Tabs>
        )}
      </Loaded>
    </>
  );
}
