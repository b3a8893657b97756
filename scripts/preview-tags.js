// The Open Graph tags that the build adds to index.html, for the preview of a link in a chat.

const PICTURE = "thumbnails/link-preview.png";

/** Most chats accept only an absolute address. Without the site's address, a relative one is the best there is. */
function pictureAddress(site) {
  if (!site) return PICTURE;
  if (!/^https?:\/\/[^?#]+$/.test(site) || !URL.canParse(site))
    throw new Error(
      `SITE_URL must be the address of the site's folder, starting with https:// or http://, but it is "${site}".`,
    );
  return new URL(PICTURE, site.endsWith("/") ? site : `${site}/`).href;
}

/** Returns the tags for the text of index.html, in the form that Vite takes. `site` is the site's address, if known. */
export function previewTags(page, site) {
  const properties = {
    "og:description": page.match(/name="description" content="([^"]+)"/)[1],
    "og:image": pictureAddress(site),
    "og:image:width": "1200",
    "og:image:height": "630",
    "og:image:alt": "The lattice of a self-organizing map at four steps of a run, from a knot to an even grid",
  };
  return Object.entries(properties).map(([property, content]) => ({
    tag: "meta",
    attrs: { property, content },
    injectTo: "head",
  }));
}
