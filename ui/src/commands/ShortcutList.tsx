import type { ReactNode } from 'react';
import { Dialog } from '../kit/Dialog';
import { Checkbox } from '../kit/fields';
import { Key } from '../kit/Key';
import { prefer, usePreferences } from '../shell/preferences';
import './commands.css';

/** The keys of every screen, whichever is open. Each screen binds its own with `useCommands`. */
const SHORTCUTS: Record<string, [label: string, ...keys: string[]][]> = {
  Anywhere: [
    ['Find a request or command', 'Mod+k'],
    ['New request', 'n'],
    ['Go to Queue', 'q'],
    ['Go to Payments', 'y'],
    ['Go to Events', 'v'],
    ['Go to Notifications', 'b'],
    ['Go to Attention', 'i'],
    ['Go to Settings', ','],
    ['Submit a form', 'Mod+Enter'],
    ['Close a dialog', 'Escape'],
    ['This list', '?'],
  ],
  'In a list': [
    ['Next row', 'j', 'ArrowDown'],
    ['Previous row', 'k', 'ArrowUp'],
    ['Open the request', 'Enter'],
    ['Choose what is shown', '1–7'],
    ['Search', '/'],
    ['Queue: claim, release', 'c', 'u'],
    ['Queue: filter', 'f'],
    ['Payments: link, cancel', 'l', 'x'],
    ['Notifications: read, all read', 'r', 'a'],
    ['Attention: retry or replay', 'r'],
    ['Attention: select, retry many', 'Space', 'a'],
    ['Attention: skip or dismiss', 'x'],
    ['Attention: message details', 'd'],
  ],
  'On a request': [
    ['Take the usual next step', 'p'],
    ['Change state', 's'],
    ['Claim, release', 'c', 'u'],
    ['Reassign', 'a'],
    ['Open to ministries, reopen', 'o'],
    ['Extend', 't'],
    ['Close', 'x'],
    ['Edit', 'e'],
    ['Watch', 'w'],
    ['Write a note', 'm'],
    ['Next file', 'f'],
    ['Enlarge the view', 'z'],
    ['Read RMA’s record again', 'r'],
    ['Choose a tab', '1–7'],
  ],
};

export function ShortcutList(): ReactNode {
  const { singleKeys } = usePreferences();
  return (
    <Dialog title="Keyboard shortcuts" wide>
      <div className="dialog-body shortcuts">
        {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
          <section key={place}>
            <h3 className="eyebrow">{place}</h3>
            <dl>
              {shortcuts.map(([label, ...keys]) => (
                <div key={label} className="row">
                  <dt>{label}</dt>
                  <dd className="row push">
                    {keys.map((key) => (
                      <Key key={key} shortcut={key} />
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <div className="dialog-footer">
        <Checkbox
          label="Use single-key shortcuts"
          hint="Turn them off if you use speech input. The command palette still works."
          isSelected={singleKeys}
          onChange={(isOn) => prefer({ singleKeys: isOn })}
        />
      </div>
    </Dialog>
  );
}
