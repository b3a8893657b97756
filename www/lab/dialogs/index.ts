export { rowsDialog } from "../inquiry/rows-dialog.js";
export { paintDialog } from "../painting/paint.js";
export { embedDialog } from "../sharing/embed.js";
export { exportDialog } from "../sharing/export.js";
export { reportDialog } from "../sharing/report.js";
export { shareDialog } from "../sharing/share.js";
export { returnToLesson } from "../sharing/to-lesson.js";
export { reviewDialog, reviewRefusedDialog } from "../table/review.js";
