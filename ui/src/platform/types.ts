/** Where the API is, and the credential that opens it. */
export interface Connection {
  url: string;
  token: string | null;
}

/** What differs between the desktop window and a browser tab. */
export interface Platform {
  connect(): Promise<Connection>;
  loadPreferences(): Promise<Record<string, unknown>>;
  savePreference(key: string, value: unknown): Promise<void>;
  saveFile(name: string, content: Blob): Promise<void>;
  /** Signs in through the system's browser and gives the ticket. A tab has none, and goes to Keycloak itself. */
  signInOutside?: () => Promise<string>;
}
