/** What a swimlane, a diagram or a history is of. `kind` is the word for it in the host's routes. */
export interface Owner {
  kind: 'requests' | 'applications';
  id: string;
}
