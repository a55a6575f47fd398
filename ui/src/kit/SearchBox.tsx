import { Search, X } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { Input, SearchField, type SearchFieldProps } from 'react-aria-components';
import { Button } from './Button';
import { Key } from './Key';
import './fields.css';

interface Props extends SearchFieldProps {
  label: string;
  placeholder: string;
  shortcut?: string;
  inputRef?: Ref<HTMLInputElement>;
}

export function SearchBox({ label, placeholder, shortcut, inputRef, ...props }: Props): ReactNode {
  return (
    <SearchField className="input search" aria-label={label} autoComplete="off" maxLength={200} {...props}>
      {({ isEmpty }) => (
        <>
          <Search aria-hidden className="faint" />
          <Input ref={inputRef} placeholder={placeholder} spellCheck={false} />
          {isEmpty ? (
            shortcut && <Key shortcut={shortcut} decorative />
          ) : (
            <Button variant="quiet" small icon={X} />
          )}
        </>
      )}
    </SearchField>
  );
}
