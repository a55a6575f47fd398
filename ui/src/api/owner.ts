/** What a swimlane, a diagram or a history is of. `kind` is the word for it in the host's routes. */
export interface Owner<Kind = 'requests' | 'applications' | 'exchanges'> {
  kind: Kind;
  id: string;
}
