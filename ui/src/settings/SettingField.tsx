import type { ReactNode } from 'react';
import { TextField as AriaTextField, Input, Label, Text, TextArea } from 'react-aria-components';
import type { Schema } from '../api/client';
import { Button } from '../kit/Button';
import { Checkbox } from '../kit/fields';

interface Props {
  setting: Schema<'Setting'>;
  /** `undefined` while the setting is as it was saved. */
  typed: string | undefined;
  fault: string | undefined;
  /** For a secret, whether the address that it goes to has been edited. */
  hasNewAddress: boolean;
  onChange: (value: string | undefined) => void;
}

export function SettingField({ setting, typed, fault, hasNewAddress, onChange }: Props): ReactNode {
  const { name, label, kind, source, value } = setting;
  const needsRetyping = hasNewAddress && source !== 'unset';
  const isLocked = source === 'environment' && !needsRetyping && typed === undefined;
  const hint = needsRetyping
    ? 'Type it again, since it would go to a new address.'
    : source === 'environment'
      ? `Set by ${name} in the environment.`
      : setting.hint;
  const problem = fault ?? (typed === undefined ? setting.problem : null);

  if (kind === 'switch')
    return (
      <div className="settings-wide">
        <Checkbox
          label={label}
          hint={hint}
          isReadOnly={isLocked}
          isSelected={(typed ?? value) === 'true'}
          onChange={(isOn) => onChange(isOn === (value === 'true') ? undefined : String(isOn))}
        />
      </div>
    );

  const isSecret = kind === 'secret';
  const isRemoved = isSecret && typed === '';
  const kept = { unset: undefined, saved: 'Kept in the system’s keyring', environment: 'Hidden' }[source];
  return (
    <AriaTextField
      className={kind === 'paragraph' ? 'field settings-wide' : 'field'}
      type={isSecret ? 'password' : 'text'}
      autoComplete={isSecret ? 'new-password' : 'off'}
      spellCheck={String(kind === 'paragraph')}
      validationBehavior="aria"
      isReadOnly={isLocked}
      isInvalid={Boolean(problem)}
      value={typed ?? value}
      onChange={(text) => onChange(text === value ? undefined : text)}
    >
      <Label className="field-label">{label}</Label>
      {kind === 'paragraph' ? (
        <TextArea className="input" rows={4} />
      ) : (
        <div className="row">
          <Input
            className="input"
            placeholder={isRemoved ? 'Removed when you save' : isSecret && !needsRetyping ? kept : undefined}
          />
          {isSecret && source === 'saved' && (
            <Button
              variant="quiet"
              aria-label={`${isRemoved ? 'Keep' : 'Remove'} ${label}`}
              onPress={() => onChange(isRemoved ? undefined : '')}
            >
              {isRemoved ? 'Keep' : 'Remove'}
            </Button>
          )}
        </div>
      )}
      {problem ? (
        <Text slot="errorMessage" className="field-error">
          {problem}
        </Text>
      ) : (
        hint && (
          <Text slot="description" className="field-hint">
            {hint}
          </Text>
        )
      )}
    </AriaTextField>
  );
}
