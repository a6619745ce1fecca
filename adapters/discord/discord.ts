import type { Api } from './api.ts';
import type { Directory } from './directory.ts';

/** What the adapter's operations share. Each of them also works when the maps are empty. */
export interface Discord {
  api: Api;
  directory: Directory;
  /** The signed addresses of the latest attachments, by attachment id. */
  fileUrls: Map<string, string>;
  /** The keys of the latest posts, by message id. */
  postKeys: Map<string, string>;
}
