import { type LucideIcon, Monitor, Moon, Sun } from 'lucide-react';
import { type Preferences, preferences } from './preferences';

export const THEMES: { id: Preferences['theme']; label: string; icon: LucideIcon }[] = [
  { id: 'light', label: 'Light', icon: Sun },
  { id: 'dark', label: 'Dark', icon: Moon },
  { id: 'system', label: 'System', icon: Monitor },
];

/** Keeps `data-theme` on the page in step with the preference and the operating system. */
export function followTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme } = preferences.get();
    const isDark = theme === 'dark' || (theme !== 'light' && system.matches);
    document.documentElement.dataset.theme = isDark ? 'dark' : 'light';
  };
  system.addEventListener('change', apply);
  preferences.subscribe(apply);
  apply();
}
