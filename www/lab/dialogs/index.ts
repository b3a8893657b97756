export { embedDialog } from "./embed.js";
export { exportDialog } from "./export.js";
export { paintDialog } from "./paint.js";
export { reportDialog } from "./report.js";
export { reviewDialog } from "./review.js";
export { rowsDialog } from "./rows.js";
export { shareDialog } from "./share.js";
