# Usage: kohonen.R bubble|gaussian FILE SIDE PASSES [online|batch]. All other settings are the package's defaults.
.libPaths(c(".peers/R", .libPaths()))
library(kohonen)
args <- commandArgs(trailingOnly = TRUE)
if (args[1] == "versions") {
  cat(sprintf("R %s, kohonen %s", getRversion(), packageVersion("kohonen")))
  quit()
}

points <- as.matrix(read.csv(args[2], header = FALSE))
side <- as.integer(args[3])
grid <- somgrid(side, side, "rectangular", neighbourhood.fct = args[1])
mode <- if (length(args) > 4) args[5] else "online"
set.seed(1)
# With keep.data = FALSE, som() only trains, and does not go on to map the rows.
time <- system.time(map <- som(points, grid, rlen = as.integer(args[4]), keep.data = FALSE, mode = mode))
rows <- apply(getCodes(map), 1, paste, collapse = ",")
cat(sprintf('{"seconds":%f,"rows":[[%s]]}', time[["user.self"]] + time[["sys.self"]], paste(rows, collapse = "],[")))
