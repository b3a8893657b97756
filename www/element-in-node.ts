// What `topodrape/element` gives under Node, where a page may be rendered on the server. Node has no custom elements, so
// nothing is defined. The tag stays in the HTML, and comes to life when the browser imports element.ts.

export class TopodrapeFigure {}
