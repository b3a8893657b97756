# Written from the catalog by `UPDATE=1 npm run test:python`.

from typing import Any, Literal

from numpy.random import RandomState

from ._families import Embedding, LatticeMap, Quantizer

__all__ = [
    "BatchLDE",
    "BatchMap",
    "CCA",
    "CorrelationMap",
    "ElasticNet",
    "GTM",
    "GrowingGrid",
    "GrowingNeuralGas",
    "GrowingNeuralGasU",
    "Isomap",
    "Isotop",
    "KMER",
    "KMeans",
    "KernelKohonenMap",
    "LBG",
    "LDE",
    "LLE",
    "LaplacianEigenmaps",
    "MDS",
    "NeuralGas",
    "OwnRule",
    "PCA",
    "SOM",
    "SOMN",
    "STMK",
    "STVQ",
    "SammonMapping",
    "SoftSOM",
    "TSNE",
    "UMAP",
    "WTA",
]

class LDE(LatticeMap):
    """Local density estimation (LDE).

    Each unit is a Gaussian whose center and radius follow the density around it.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane that does not move, otherwise pca.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        200,000 for data in the plane, otherwise 50,000 or two passes over the rows, whichever is more.
    until : int, default=0
        Stops the run at this step, partway through its schedule. 0 runs to the end. Sweep this key to
        get a strip of snapshots. Use a whole number from 0 to 1000000000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice the winner pulls other units,
        in lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer
        side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.25 for data in the plane,
        otherwise at 0.5.
    rate : float | None, default=None
        How far a center moves toward the sample in one step. Use a number from 0.000001 to 1. The
        default is 0.3 for data in the plane, 0.1 if that data moves, otherwise 0.05.
    rate_decay : float | None, default=None
        How fast the learning rate falls. The final rate is exp(-k) times the starting rate. Use a
        number from 0 to 20. The default is 2.6 for data in the plane, 1.5 if that data moves, otherwise
        0.
    rho : float | None, default=None
        Sets the size that the radii settle at. A smaller value gives larger radii, and the lattice
        becomes ordered sooner. Use a number from 0.0001 to 0.99. The default is 0.2 for data in the
        plane that does not move, otherwise 0.2 / d.
    winner : {"activity", "euclidean"}, default='euclidean'
        How the winner is chosen. The paper uses the most active kernel, which untangles a random start
        a little more reliably, but leaves the tails of uneven data uncovered.
    radius : float | None, default=None
        The starting radius of the kernels. For a table, it is in multiples of the data's spread. Use a
        number from 0.001 to 1000. The default is the data's spread.
    density_scale : float, default=0.0
        The factor by which the density estimate multiplies the radii. It is needed because a radius
        spans all d dimensions at once, and because a small ρ makes the radii wide. With 0, the factor
        is the one that makes held-out points most likely. Use a number from 0 to 100.
    rule : {"scale-free", "printed"}, default='scale-free'
        The form of the update. The rule as printed in the paper scrambles the lattice as the radii
        shrink. The scale-free rule has the same equilibria, and is stable.
    radii : {"adaptive", "fixed"}, default='adaptive'
        Whether each kernel adapts its radius, or keeps its starting radius.
    radius_rate : float, default=0.005
        How fast the radii adapt. Use a number from 0 to 0.5.
    radius_start : {"equal", "random"}, default='equal'
        Whether the radii start equal, or at random as in the paper. With random radii, the tiny kernels
        stay behind as spikes.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int | None = None,
        until: int = 0,
        width: float | None = None,
        cooling: float | None = None,
        rate: float | None = None,
        rate_decay: float | None = None,
        rho: float | None = None,
        winner: Literal["activity", "euclidean"] = "euclidean",
        radius: float | None = None,
        density_scale: float = 0.0,
        rule: Literal["scale-free", "printed"] = "scale-free",
        radii: Literal["adaptive", "fixed"] = "adaptive",
        radius_rate: float = 0.005,
        radius_start: Literal["equal", "random"] = "equal",
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class BatchLDE(LatticeMap):
    """Batch LDE.

    Each kernel jumps to the mean and spread of the data around it, so there is no learning rate.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"}, default='pca'
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows.
    steps : int, default=25
        The number of passes over all the points. Use a whole number from 1 to 100000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice a point pulls units, in
        lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    rho : float | None, default=None
        Sets the size that the radii settle at. A smaller value gives larger radii, and the lattice
        becomes ordered sooner. Use a number from 0.0001 to 0.99. The default is 0.2 / d.
    winner : {"activity", "euclidean"}, default='euclidean'
        How the winner is chosen. The paper uses the most active kernel, which untangles a random start
        a little more reliably, but leaves the tails of uneven data uncovered.
    radius : float | None, default=None
        The starting radius of the kernels. For a table, it is in multiples of the data's spread. Use a
        number from 0.001 to 1000. The default is the data's spread.
    density_scale : float, default=0.0
        The factor by which the density estimate multiplies the radii. It is needed because a radius
        spans all d dimensions at once, and because a small ρ makes the radii wide. With 0, the factor
        is the one that makes held-out points most likely. Use a number from 0 to 100.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] = "pca",
        steps: int = 25,
        width: float | None = None,
        cooling: float | None = None,
        rho: float | None = None,
        winner: Literal["activity", "euclidean"] = "euclidean",
        radius: float | None = None,
        density_scale: float = 0.0,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class KMER(LatticeMap):
    """Kernel-based maximum entropy rule (kMER).

    Each unit's radius adapts until all units are active equally often.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane, otherwise pca.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        200,000 for data in the plane, otherwise 50,000 or two passes over the rows, whichever is more.
    until : int, default=0
        Stops the run at this step, partway through its schedule. 0 runs to the end. Sweep this key to
        get a strip of snapshots. Use a whole number from 0 to 1000000000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice the winner pulls other units,
        in lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer
        side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    rate : float | None, default=None
        How far a center moves toward the sample in one step. Use a number from 0.000001 to 1. The
        default is 0.02 of the data's spread.
    rate_decay : float, default=2.0
        How fast the learning rate falls. The final rate is exp(-k) times the starting rate. Use a
        number from 0 to 20.
    overlap : float, default=1.0
        The number of units that a sample should activate on average. It is capped at half the units.
        Use a number from 0.01 to 1000.
    radius : float | None, default=None
        The radii start at random values up to this one. For a table, it is in multiples of the data's
        spread. Use a number from 0.001 to 1000. The default is a quarter of the data's spread.
    density_scale : float | None, default=None
        The factor by which the density estimate multiplies the radii. Use a number from 0.01 to 100.
        The default is √(2 / d).
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int | None = None,
        until: int = 0,
        width: float | None = None,
        cooling: float | None = None,
        rate: float | None = None,
        rate_decay: float = 2.0,
        overlap: float = 1.0,
        radius: float | None = None,
        density_scale: float | None = None,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class SOMN(LatticeMap):
    """Self-organizing mixture network (SOMN).

    In Yin and Allinson's map, the most likely Gaussian wins, and it and its neighbors learn their means
    and variances.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane, otherwise pca.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        200,000 for data in the plane, otherwise 50,000 or two passes over the rows, whichever is more.
    until : int, default=0
        Stops the run at this step, partway through its schedule. 0 runs to the end. Sweep this key to
        get a strip of snapshots. Use a whole number from 0 to 1000000000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice the winner pulls other units,
        in lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer
        side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    rate : float, default=0.05
        How far a center moves toward the sample in one step. Use a number from 0.000001 to 1.
    rate_decay : float, default=1.5
        How fast the learning rate falls. The final rate is exp(-k) times the starting rate. Use a
        number from 0 to 20.
    radius : float | None, default=None
        The radii start at random values up to this one. For a table, it is in multiples of the data's
        spread. Use a number from 0.001 to 1000. The default is the data's spread.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int | None = None,
        until: int = 0,
        width: float | None = None,
        cooling: float | None = None,
        rate: float = 0.05,
        rate_decay: float = 1.5,
        radius: float | None = None,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class KernelKohonenMap(LatticeMap):
    """Kernel-Kohonen map.

    Tunes the radii of its kernels on labeled data, so that the map classifies better. It is based on
    the work of András.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"}, default='pca'
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        100,000, or two passes over the rows if that is more.
    until : int, default=0
        Stops the run at this step, partway through its schedule. 0 runs to the end. Sweep this key to
        get a strip of snapshots. Use a whole number from 0 to 1000000000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice the winner pulls other units,
        in lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer
        side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    rate : float, default=0.1
        How far a center moves toward the sample in one step. Use a number from 0.000001 to 1.
    rate_decay : float, default=1.5
        How fast the learning rate falls. The final rate is exp(-k) times the starting rate. Use a
        number from 0 to 20.
    radius : float | None, default=None
        The starting radius of all kernels. For a table, it is in multiples of the data's spread. Use a
        number from 0.001 to 1000. The default is the data's spread.
    radius_rate : float, default=0.005
        How fast labeled samples tune the radii. This rate decays along with the learning rate. At 0,
        all radii stay equal. Use a number from 0 to 0.5.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] = "pca",
        steps: int | None = None,
        until: int = 0,
        width: float | None = None,
        cooling: float | None = None,
        rate: float = 0.1,
        rate_decay: float = 1.5,
        radius: float | None = None,
        radius_rate: float = 0.005,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class ElasticNet(LatticeMap):
    """Elastic net.

    Data points pull on kernels that shrink over time, while springs between lattice neighbors pull
    back.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane, otherwise pca.
    steps : int, default=120
        The number of passes over all the points. Use a whole number from 1 to 100000.
    radius : float | None, default=None
        The starting radius of all kernels. For a table, it is in multiples of the data's spread. Use a
        number from 0.001 to 1000. The default is 0.7 of the data's spread.
    final_radius : float | None, default=None
        The radius of all kernels in the last epoch. Use a number from 0.0001 to 1000. The default is
        0.1 of the data's spread.
    tension : float, default=1.5
        How hard the springs between lattice neighbors pull. Use a number from 0.001 to 10000.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int = 120,
        radius: float | None = None,
        final_radius: float | None = None,
        tension: float = 1.5,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class GTM(LatticeMap):
    """Generative topographic mapping (GTM).

    Fits a Gaussian mixture by maximum likelihood, while keeping its centers on a smooth sheet.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"}, default='pca'
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows.
    steps : int, default=50
        The number of passes over all the points. Use a whole number from 1 to 100000.
    bases : int, default=4
        The number of Gaussian basis functions along each side of the lattice. More of them let the
        sheet bend more sharply. Use a whole number from 2 to 7.
    penalty : float, default=0.1
        The penalty on large basis weights, divided by the data's largest variance. It keeps the sheet
        smooth. Use a number from 0 to 1000000.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] = "pca",
        steps: int = 50,
        bases: int = 4,
        penalty: float = 0.1,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class CorrelationMap(LatticeMap):
    """Correlation map.

    Moves its kernels so that neighbors on the lattice are active together. It is based on the work of
    Sum and colleagues.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"}, default='pca'
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows.
    steps : int, default=120
        The number of passes over all the points. Use a whole number from 1 to 100000.
    radius : float | None, default=None
        The starting radius of all kernels. For a table, it is in multiples of the data's spread. Use a
        number from 0.001 to 1000. The default is 0.7 of the data's spread.
    final_radius : float | None, default=None
        The radius of all kernels in the last epoch. Use a number from 0.0001 to 1000. The default is
        0.15 of the data's spread.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] = "pca",
        steps: int = 120,
        radius: float | None = None,
        final_radius: float | None = None,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class SOM(LatticeMap):
    """Self-organizing map (SOM).

    The nearest unit and its lattice neighbors move toward each sample.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane, otherwise pca.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        200,000 for data in the plane, otherwise 50,000 or two passes over the rows, whichever is more.
    until : int, default=0
        Stops the run at this step, partway through its schedule. 0 runs to the end. Sweep this key to
        get a strip of snapshots. Use a whole number from 0 to 1000000000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice the winner pulls other units,
        in lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer
        side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    rate : float, default=0.1
        How far a center moves toward the sample in one step. Use a number from 0.000001 to 1.
    rate_decay : float, default=1.5
        How fast the learning rate falls. The final rate is exp(-k) times the starting rate. Use a
        number from 0 to 20.
    neighborhood : {"gaussian", "box", "mexican-hat"}, default='gaussian'
        The shape of the neighborhood function. A box pulls all units within its width equally. A
        Mexican hat pulls near units and pushes farther ones away.
    inhibition : float, default=0.5
        The strength of the Mexican hat's negative brim. At 1, the hat pushes as much as it pulls. Use a
        number from 0 to 1.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int | None = None,
        until: int = 0,
        width: float | None = None,
        cooling: float | None = None,
        rate: float = 0.1,
        rate_decay: float = 1.5,
        neighborhood: Literal["gaussian", "box", "mexican-hat"] = "gaussian",
        inhibition: float = 0.5,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class BatchMap(LatticeMap):
    """Batch Map.

    Each unit jumps to the mean of the points that it and its lattice neighbors win.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane, otherwise pca.
    steps : int, default=50
        The number of passes over all the points. Use a whole number from 1 to 100000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice a point pulls units, in
        lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int = 50,
        width: float | None = None,
        cooling: float | None = None,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class GrowingGrid(LatticeMap):
    """Growing grid.

    A SOM that starts with four units and adds whole rows and columns, so that the data decides the
    lattice's shape.

    Parameters
    ----------
    units : int | None, default=None
        The largest number of units that the lattice may grow to. Use a whole number from 4 to 2500. The
        default is 120, or half the rows if that is fewer.
    interval : int, default=30
        The number of samples per unit between one new row or column and the next. Use a whole number
        from 1 to 10000.
    width : float, default=0.7
        How far across the lattice the winner pulls other units. The width stays constant, so it covers
        less of the lattice as that grows. Use a number from 0.01 to 100.
    rate : float, default=0.05
        How far the winner moves toward the sample while the lattice grows, as a share of the distance.
        Use a number from 0.000001 to 1.
    final_rate : float, default=0.005
        The learning rate at the last sample. Use a number from 0.000001 to 1.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        about twice the steps that growing takes.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        units: int | None = None,
        interval: int = 30,
        width: float = 0.7,
        rate: float = 0.05,
        final_rate: float = 0.005,
        steps: int | None = None,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class SoftSOM(LatticeMap):
    """Soft-SOM.

    A Batch Map in which each point is shared among the nearby centers.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane, otherwise pca.
    steps : int, default=120
        The number of passes over all the points. Use a whole number from 1 to 100000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice a point pulls units, in
        lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    beta : float | None, default=None
        The inverse temperature. A higher value makes the assignments harder. For a table, it is divided
        by the square of the data's spread. Use a number from 0.001 to 1000000000000. The default is 200
        / the data's spread².
    anneal : bool, default=True
        Whether β starts at 2 / λ and rises to its set value, where λ is the data's largest variance.
        Below 1 / λ, all centers merge into one.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int = 120,
        width: float | None = None,
        cooling: float | None = None,
        beta: float | None = None,
        anneal: bool = True,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class STVQ(LatticeMap):
    """Soft topographic vector quantization (STVQ).

    Each point is shared among whole lattice neighborhoods, and the assignments harden as the
    temperature falls.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane, otherwise pca.
    steps : int, default=120
        The number of passes over all the points. Use a whole number from 1 to 100000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice a point pulls units, in
        lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    beta : float | None, default=None
        The inverse temperature. A higher value makes the assignments harder. For a table, it is divided
        by the square of the data's spread. Use a number from 0.001 to 1000000000000. The default is 200
        / the data's spread².
    anneal : bool, default=True
        Whether β starts at 2 / λ and rises to its set value, where λ is the data's largest variance.
        Below 1 / λ, all centers merge into one.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int = 120,
        width: float | None = None,
        cooling: float | None = None,
        beta: float | None = None,
        anneal: bool = True,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class STMK(LatticeMap):
    """Kernel-based soft topographic mapping (STMK).

    Runs STVQ in the feature space of a kernel, where large distances level off.

    Parameters
    ----------
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane, otherwise pca.
    steps : int, default=120
        The number of passes over all the points. Use a whole number from 1 to 100000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice a point pulls units, in
        lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    beta : float | None, default=None
        The inverse temperature. A higher value makes the assignments harder. For a table, it is divided
        by the square of the data's spread. Use a number from 0.001 to 1000000000000. The default is 200
        / the data's spread².
    anneal : bool, default=True
        Whether β starts at 2 / λ and rises to its set value, where λ is the data's largest variance.
        Below 1 / λ, all centers merge into one.
    kernel : {"gaussian", "linear"}, default='gaussian'
        The inner product of the feature space. With the linear kernel, the method is the same as STVQ.
    kernel_width : float | None, default=None
        Points that are much farther apart than this all count as equally dissimilar. For a table, it is
        in multiples of the data's spread. Use a number from 0.001 to 1000. The default is the data's
        spread.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int = 120,
        width: float | None = None,
        cooling: float | None = None,
        beta: float | None = None,
        anneal: bool = True,
        kernel: Literal["gaussian", "linear"] = "gaussian",
        kernel_width: float | None = None,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class OwnRule(LatticeMap):
    """Your own rule.

    Type your own formulas for which unit wins each sample, and how far each unit moves toward it.

    Parameters
    ----------
    score_formula : str, default='d'
        The formula that picks the winner. The unit with the lowest score wins. Use a formula of up to
        300 characters.
    pull_formula : str, default='rate * exp(-r^2 / (2 * width^2))'
        The formula for how far each unit moves toward the sample, as a share of the distance. Use a
        formula of up to 300 characters.
    growth_formula : str, default='1'
        The formula for the factor that multiplies each unit's radius. Use a formula of up to 300
        characters.
    radius : float | None, default=None
        The starting radius of the units. For a table, it is in multiples of the data's spread. Use a
        number from 0.001 to 1000. The default is the data's spread.
    lattice : {"rectangular", "hexagonal", "chain", "ring", "torus"}, default='rectangular'
        How the units are connected. A chain or a ring puts all rows × columns units in a single line.
    rows : int | None, default=None
        The number of lattice rows. Use a whole number from 1 to 2000. The default is 10 for data in the
        plane, otherwise 8 to 20, depending on the number of data rows.
    cols : int | None, default=None
        The number of lattice columns. Use a whole number from 1 to 2000. The default is the same
        default as the lattice rows.
    start : {"random", "tangled", "pca"} | None, default=None
        Where the centers start: at random positions, in a twisted grid, or in a flat grid along the
        data's first two principal axes. On a table, the random positions are randomly chosen rows. The
        default is random for data in the plane, otherwise pca.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        200,000 for data in the plane, otherwise 50,000 or two passes over the rows, whichever is more.
    until : int, default=0
        Stops the run at this step, partway through its schedule. 0 runs to the end. Sweep this key to
        get a strip of snapshots. Use a whole number from 0 to 1000000000.
    width : float | None, default=None
        The starting width of the neighborhood: how far across the lattice the winner pulls other units,
        in lattice steps. Use a number from 0.01 to 2000000. The default is half the lattice's longer
        side.
    cooling : float | None, default=None
        How fast the neighborhood narrows. Its final width is exp(-c) times its starting width. Use a
        number from 0 to 100. The default is so that the width ends at 0.5.
    rate : float, default=0.1
        How far a center moves toward the sample in one step. Use a number from 0.000001 to 1.
    rate_decay : float, default=1.5
        How fast the learning rate falls. The final rate is exp(-k) times the starting rate. Use a
        number from 0 to 20.
    common_radius : float, default=0.0
        The kernel radius for the density estimate of a method that learns no radii. With 0, the best
        radius is searched for. For a table, the radius is a multiple of the data's spread. Use a number
        from 0 to 1000.
    refit : {"none", "weights", "radii"}, default='none'
        Fits the density estimate to the data by expectation-maximization. The centers do not move, so
        the map stays ordered.
    grouping : {"valleys", "climb"}, default='valleys'
        How units are put into groups. Valleys separates two groups only where few rows lie between
        them. Hill-climbing makes a group of every peak of the density, even a peak that arose by
        chance.
    climb : {"nearest-higher", "highest"}, default='nearest-higher'
        Which neighbor a unit follows in hill-climbing. Both rules find the same peaks, but the paper's
        rule can jump across a valley.
    climb_k : int, default=0
        How many lattice neighbors each unit compares itself with in hill-climbing. With 0, the value
        comes from the longest range over which the number of groups stays the same. Use a whole number
        from 0 to 2000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        score_formula: str = "d",
        pull_formula: str = "rate * exp(-r^2 / (2 * width^2))",
        growth_formula: str = "1",
        radius: float | None = None,
        lattice: Literal["rectangular", "hexagonal", "chain", "ring", "torus"] = "rectangular",
        rows: int | None = None,
        cols: int | None = None,
        start: Literal["random", "tangled", "pca"] | None = None,
        steps: int | None = None,
        until: int = 0,
        width: float | None = None,
        cooling: float | None = None,
        rate: float = 0.1,
        rate_decay: float = 1.5,
        common_radius: float = 0.0,
        refit: Literal["none", "weights", "radii"] = "none",
        grouping: Literal["valleys", "climb"] = "valleys",
        climb: Literal["nearest-higher", "highest"] = "nearest-higher",
        climb_k: int = 0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class KMeans(Quantizer):
    """k-means.

    Each unit moves to the mean of the points nearest to it, until nothing changes.

    Parameters
    ----------
    units : int | None, default=None
        The number of units. A growing method stops adding units when it has this many. Use a whole
        number from 1 to 5000. The default is 25, or half the rows if that is fewer.
    start : {"spread", "random", "outside"}, default='spread'
        Where the units start: on data points that are far apart, on random data points, or bunched
        together outside the data.
    steps : int, default=300
        The run stops after this many iterations if it has not settled sooner. Use a whole number from 1
        to 1000000000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        units: int | None = None,
        start: Literal["spread", "random", "outside"] = "spread",
        steps: int = 300,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class LBG(Quantizer):
    """Splitting (LBG).

    One unit splits into two, four, eight and so on, with k-means between the splits.

    Parameters
    ----------
    units : int | None, default=None
        The number of units. A growing method stops adding units when it has this many. Use a whole
        number from 1 to 5000. The default is 25, or half the rows if that is fewer.
    steps : int, default=1000
        The run stops after this many iterations if it has not settled sooner. Use a whole number from 1
        to 1000000000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        units: int | None = None,
        steps: int = 1000,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class WTA(Quantizer):
    """Winner takes all (WTA).

    Only the unit nearest to each sample moves toward it.

    Parameters
    ----------
    units : int | None, default=None
        The number of units. A growing method stops adding units when it has this many. Use a whole
        number from 1 to 5000. The default is 25, or half the rows if that is fewer.
    start : {"spread", "random", "outside"}, default='random'
        Where the units start: on data points that are far apart, on random data points, or bunched
        together outside the data.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        40,000, or 200 for each unit if that is more.
    rate : float, default=0.5
        How far the winner moves toward the sample at the start, as a share of the distance. Use a
        number from 0.000001 to 1.
    final_rate : float, default=0.005
        The learning rate at the last sample. Use a number from 0.000001 to 1.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        units: int | None = None,
        start: Literal["spread", "random", "outside"] = "random",
        steps: int | None = None,
        rate: float = 0.5,
        final_rate: float = 0.005,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class NeuralGas(Quantizer):
    """Neural gas.

    Every unit moves toward each sample. The nearest unit moves most, and the others move less in order
    of their distance.

    Parameters
    ----------
    units : int | None, default=None
        The number of units. A growing method stops adding units when it has this many. Use a whole
        number from 1 to 5000. The default is 25, or half the rows if that is fewer.
    start : {"spread", "random", "outside"}, default='random'
        Where the units start: on data points that are far apart, on random data points, or bunched
        together outside the data.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        40,000, or 200 for each unit if that is more.
    rate : float, default=0.5
        How far the winner moves toward the sample at the start, as a share of the distance. Use a
        number from 0.000001 to 1.
    final_rate : float, default=0.005
        The learning rate at the last sample. Use a number from 0.000001 to 1.
    width : float | None, default=None
        The starting width of the neighborhood: roughly how many of the nearest units a sample pulls.
        Use a number from 0.001 to 10000. The default is half the units.
    final_width : float, default=0.01
        The width of the neighborhood at the last sample. Use a number from 0.001 to 10000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        units: int | None = None,
        start: Literal["spread", "random", "outside"] = "random",
        steps: int | None = None,
        rate: float = 0.5,
        final_rate: float = 0.005,
        width: float | None = None,
        final_width: float = 0.01,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class GrowingNeuralGas(Quantizer):
    """Growing neural gas (GNG).

    Grows a graph from two units, and adds each new unit where the error is largest.

    Parameters
    ----------
    units : int | None, default=None
        The number of units. A growing method stops adding units when it has this many. Use a whole
        number from 2 to 5000. The default is 25, or half the rows if that is fewer.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        40,000, or 200 for each unit if that is more.
    rate : float, default=0.05
        How far the winner moves toward the sample, as a share of the distance. Use a number from
        0.000001 to 1.
    neighbor_rate : float, default=0.0006
        The learning rate of the winner's neighbors in the graph. Use a number from 0 to 1.
    interval : int, default=100
        The number of samples between one new unit and the next. Use a whole number from 1 to 1000000.
    edge_age : int, default=88
        An edge is removed once its two units have won more than this many samples without renewing it.
        Use a whole number from 1 to 10000.
    forgetting : float, default=0.0005
        The share of each unit's error and utility that is forgotten with each sample. Use a number from
        0 to 0.5.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        units: int | None = None,
        steps: int | None = None,
        rate: float = 0.05,
        neighbor_rate: float = 0.0006,
        interval: int = 100,
        edge_age: int = 88,
        forgetting: float = 0.0005,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class GrowingNeuralGasU(Quantizer):
    """Growing neural gas with utility (GNG-U).

    Works like growing neural gas, but recycles its least useful unit, so it can follow data that moves.

    Parameters
    ----------
    units : int | None, default=None
        The number of units. A growing method stops adding units when it has this many. Use a whole
        number from 2 to 5000. The default is 25, or half the rows if that is fewer.
    steps : int | None, default=None
        The number of samples to learn from. Use a whole number from 1 to 1000000000. The default is
        40,000, or 200 for each unit if that is more.
    rate : float, default=0.05
        How far the winner moves toward the sample, as a share of the distance. Use a number from
        0.000001 to 1.
    neighbor_rate : float, default=0.0006
        The learning rate of the winner's neighbors in the graph. Use a number from 0 to 1.
    interval : int, default=100
        The number of samples between one new unit and the next. Use a whole number from 1 to 1000000.
    edge_age : int, default=88
        An edge is removed once its two units have won more than this many samples without renewing it.
        Use a whole number from 1 to 10000.
    forgetting : float, default=0.0005
        The share of each unit's error and utility that is forgotten with each sample. Use a number from
        0 to 0.5.
    utility : float, default=3.0
        The least useful unit is removed when the largest error exceeds this multiple of its utility. A
        lower value recycles units sooner. Use a number from 0.01 to 10000.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        units: int | None = None,
        steps: int | None = None,
        rate: float = 0.05,
        neighbor_rate: float = 0.0006,
        interval: int = 100,
        edge_age: int = 88,
        forgetting: float = 0.0005,
        utility: float = 3.0,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class LLE(Embedding):
    """Locally linear embedding (LLE).

    Writes each point as a weighted sum of its neighbors, and finds a map in which the same weights
    hold.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    graph : {"knn", "epsilon", "tau", "data", "histogram"} | None, default=None
        The rule that decides which nodes are linked. The data and histogram rules link units that share
        data points, so they need a quantizer. The default is data if there is a quantizer, otherwise
        knn.
    neighbors : int | None, default=None
        The number of nearest neighbors that each node is linked to. With too few, the graph falls into
        pieces. With too many, links cut across folds in the data. Use a whole number from 1 to 10000.
        The default is 10, or 5 after a quantizer.
    mutual : bool, default=False
        Links two nodes only if each is among the other's nearest neighbors.
    epsilon : float, default=0.0
        The length of the longest allowed link. For a table, it is in multiples of the data's spread. 0
        uses 1.05 times the smallest length that connects the graph. Use a number from 0 to 10000.
    tau : float, default=2.0
        Two nodes are linked if the distance between them, and the distances to their own nearest
        neighbors, differ by at most this factor. Use a number from 1 to 100.
    slack : float, default=1.0
        How far a data point may lie from the midpoint of two units and still link them. At 1, every
        point links its two nearest units. Use a number from 0.01 to 1.
    valley : float, default=0.5
        A link is kept only if its middle third holds at least this share of the points in an average
        outer third. Use a number from 0 to 10.
    join : bool, default=False
        Joins the separate pieces of a graph by their shortest links, instead of stopping with an error.
    regularization : float, default=0.001
        Evens out the reconstruction weights, which are not unique when a point has more neighbors than
        the data has dimensions. Use a number from 0.000000001 to 10.
    slow_motion : bool, default=True
        On small data, lets the map emerge over more steps of the solver. The result is the same, except
        that an axis may be mirrored.
    solver : {"auto", "polynomial"}, default='auto'
        Factoring the matrix is fastest when the data is a thin sheet. Polynomials need little memory,
        and are faster when the data fills many dimensions.
    steps : int, default=200
        The eigen-solver stops after this many iterations if it has not converged sooner. Use a whole
        number from 1 to 1000000000.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        graph: Literal["knn", "epsilon", "tau", "data", "histogram"] | None = None,
        neighbors: int | None = None,
        mutual: bool = False,
        epsilon: float = 0.0,
        tau: float = 2.0,
        slack: float = 1.0,
        valley: float = 0.5,
        join: bool = False,
        regularization: float = 0.001,
        slow_motion: bool = True,
        solver: Literal["auto", "polynomial"] = "auto",
        steps: int = 200,
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class LaplacianEigenmaps(Embedding):
    """Laplacian Eigenmaps.

    Keeps linked points as close together as possible, without letting the whole map shrink to a dot.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    graph : {"knn", "epsilon", "tau", "data", "histogram"} | None, default=None
        The rule that decides which nodes are linked. The data and histogram rules link units that share
        data points, so they need a quantizer. The default is data if there is a quantizer, otherwise
        knn.
    neighbors : int | None, default=None
        The number of nearest neighbors that each node is linked to. With too few, the graph falls into
        pieces. With too many, links cut across folds in the data. Use a whole number from 1 to 10000.
        The default is 10, or 5 after a quantizer.
    mutual : bool, default=False
        Links two nodes only if each is among the other's nearest neighbors.
    epsilon : float, default=0.0
        The length of the longest allowed link. For a table, it is in multiples of the data's spread. 0
        uses 1.05 times the smallest length that connects the graph. Use a number from 0 to 10000.
    tau : float, default=2.0
        Two nodes are linked if the distance between them, and the distances to their own nearest
        neighbors, differ by at most this factor. Use a number from 1 to 100.
    slack : float, default=1.0
        How far a data point may lie from the midpoint of two units and still link them. At 1, every
        point links its two nearest units. Use a number from 0.01 to 1.
    valley : float, default=0.5
        A link is kept only if its middle third holds at least this share of the points in an average
        outer third. Use a number from 0 to 10.
    join : bool, default=False
        Joins the separate pieces of a graph by their shortest links, instead of stopping with an error.
    weights : {"binary", "heat"}, default='binary'
        Whether all edges have the weight 1, or longer edges have smaller weights.
    heat : float, default=2.0
        The heat kernel's width, in multiples of the mean squared edge length. Use a number from 0.001
        to 1000.
    slow_motion : bool, default=True
        On small data, lets the map emerge over more steps of the solver. The result is the same, except
        that an axis may be mirrored.
    solver : {"auto", "polynomial"}, default='auto'
        Factoring the matrix is fastest when the data is a thin sheet. Polynomials need little memory,
        and are faster when the data fills many dimensions.
    steps : int, default=200
        The eigen-solver stops after this many iterations if it has not converged sooner. Use a whole
        number from 1 to 1000000000.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        graph: Literal["knn", "epsilon", "tau", "data", "histogram"] | None = None,
        neighbors: int | None = None,
        mutual: bool = False,
        epsilon: float = 0.0,
        tau: float = 2.0,
        slack: float = 1.0,
        valley: float = 0.5,
        join: bool = False,
        weights: Literal["binary", "heat"] = "binary",
        heat: float = 2.0,
        slow_motion: bool = True,
        solver: Literal["auto", "polynomial"] = "auto",
        steps: int = 200,
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class Isotop(Embedding):
    """Isotop.

    Works like a SOM turned inside out: the neighborhood graph comes from the data, and the learning
    happens in the map.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    graph : {"knn", "epsilon", "tau", "data", "histogram"} | None, default=None
        The rule that decides which nodes are linked. The data and histogram rules link units that share
        data points, so they need a quantizer. The default is data if there is a quantizer, otherwise
        knn.
    neighbors : int | None, default=None
        The number of nearest neighbors that each node is linked to. With too few, the graph falls into
        pieces. With too many, links cut across folds in the data. Use a whole number from 1 to 10000.
        The default is 10, or 5 after a quantizer.
    mutual : bool, default=False
        Links two nodes only if each is among the other's nearest neighbors.
    epsilon : float, default=0.0
        The length of the longest allowed link. For a table, it is in multiples of the data's spread. 0
        uses 1.05 times the smallest length that connects the graph. Use a number from 0 to 10000.
    tau : float, default=2.0
        Two nodes are linked if the distance between them, and the distances to their own nearest
        neighbors, differ by at most this factor. Use a number from 1 to 100.
    slack : float, default=1.0
        How far a data point may lie from the midpoint of two units and still link them. At 1, every
        point links its two nearest units. Use a number from 0.01 to 1.
    valley : float, default=0.5
        A link is kept only if its middle third holds at least this share of the points in an average
        outer third. Use a number from 0 to 10.
    join : bool, default=False
        Joins the separate pieces of a graph by their shortest links, instead of stopping with an error.
    stepping : {"sweeps", "draws"}, default='sweeps'
        What one step does. A single draw shows the rule at work, with its numbers. Both choices end in
        the same map.
    steps : int, default=100
        The number of sweeps. A sweep visits each node once. Use a whole number from 1 to 100000.
    rate : float, default=0.5
        How far the winner moves toward the drawn point in the first sweep, as a share of the distance.
        Use a number from 0.000001 to 1.
    final_rate : float, default=0.01
        The learning rate in the last sweep. Use a number from 0.000001 to 1.
    width : float, default=0.0
        The starting width of the neighborhood, in edge lengths. 0 uses 0.3 of the graph's diameter, but
        at least 1.5. Use a number from 0 to 10000.
    final_width : float, default=1.5
        The width of the neighborhood in the last sweep. Use a number from 0.01 to 10000.
    yardstick : {"global", "local"}, default='global'
        The edge length that the neighborhood's width is measured in.
    rule : {"corrected", "printed"}, default='corrected'
        The sign of the update. Sorjamaa and Miche's slides print a minus sign, which pushes the nodes
        apart without limit.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        graph: Literal["knn", "epsilon", "tau", "data", "histogram"] | None = None,
        neighbors: int | None = None,
        mutual: bool = False,
        epsilon: float = 0.0,
        tau: float = 2.0,
        slack: float = 1.0,
        valley: float = 0.5,
        join: bool = False,
        stepping: Literal["sweeps", "draws"] = "sweeps",
        steps: int = 100,
        rate: float = 0.5,
        final_rate: float = 0.01,
        width: float = 0.0,
        final_width: float = 1.5,
        yardstick: Literal["global", "local"] = "global",
        rule: Literal["corrected", "printed"] = "corrected",
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class Isomap(Embedding):
    """Isomap.

    Makes distances in the map match distances along the graph of neighbors, as closely as a plane
    allows.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    graph : {"knn", "epsilon", "tau", "data", "histogram"} | None, default=None
        The rule that decides which nodes are linked. The data and histogram rules link units that share
        data points, so they need a quantizer. The default is data if there is a quantizer, otherwise
        knn.
    neighbors : int | None, default=None
        The number of nearest neighbors that each node is linked to. With too few, the graph falls into
        pieces. With too many, links cut across folds in the data. Use a whole number from 1 to 10000.
        The default is 10, or 5 after a quantizer.
    mutual : bool, default=False
        Links two nodes only if each is among the other's nearest neighbors.
    epsilon : float, default=0.0
        The length of the longest allowed link. For a table, it is in multiples of the data's spread. 0
        uses 1.05 times the smallest length that connects the graph. Use a number from 0 to 10000.
    tau : float, default=2.0
        Two nodes are linked if the distance between them, and the distances to their own nearest
        neighbors, differ by at most this factor. Use a number from 1 to 100.
    slack : float, default=1.0
        How far a data point may lie from the midpoint of two units and still link them. At 1, every
        point links its two nearest units. Use a number from 0.01 to 1.
    valley : float, default=0.5
        A link is kept only if its middle third holds at least this share of the points in an average
        outer third. Use a number from 0 to 10.
    join : bool, default=False
        Joins the separate pieces of a graph by their shortest links, instead of stopping with an error.
    steps : int, default=200
        The eigen-solver stops after this many iterations if it has not converged sooner. Use a whole
        number from 1 to 1000000000.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        graph: Literal["knn", "epsilon", "tau", "data", "histogram"] | None = None,
        neighbors: int | None = None,
        mutual: bool = False,
        epsilon: float = 0.0,
        tau: float = 2.0,
        slack: float = 1.0,
        valley: float = 0.5,
        join: bool = False,
        steps: int = 200,
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class PCA(Embedding):
    """Principal components (PCA).

    Projects the data on the plane that keeps the most variance. It cannot unroll a curved surface.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class MDS(Embedding):
    """Multidimensional scaling (MDS).

    Tries to make every distance in the map equal the distance in the data. Long distances count most.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    steps : int, default=300
        The run stops after this many steps if it has not settled sooner. Use a whole number from 1 to
        1000000000.
    tolerance : float, default=1e-06
        The run has settled when a step lowers the stress by less than this share of Σ w d², the
        weighted sum of squared distances in the map. Use a number from 0 to 1.
    start : {"pca", "random"}, default='pca'
        The starting map. Runs that start from the principal components agree on the overall
        arrangement, while random starts may not.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        steps: int = 300,
        tolerance: float = 1e-06,
        start: Literal["pca", "random"] = "pca",
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class SammonMapping(Embedding):
    """Sammon mapping.

    Works like MDS, but gives more weight to errors in short distances.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    steps : int, default=300
        The run stops after this many steps if it has not settled sooner. Use a whole number from 1 to
        1000000000.
    tolerance : float, default=1e-06
        The run has settled when a step lowers the stress by less than this share of Σ w d², the
        weighted sum of squared distances in the map. Use a number from 0 to 1.
    start : {"pca", "random"}, default='pca'
        The starting map. Runs that start from the principal components agree on the overall
        arrangement, while random starts may not.
    clumps : bool, default=True
        Whether points that almost coincide also take a common step. Otherwise the stiff spring between
        them holds them where they started.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        steps: int = 300,
        tolerance: float = 1e-06,
        start: Literal["pca", "random"] = "pca",
        clumps: bool = True,
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class CCA(Embedding):
    """Curvilinear components (CCA).

    Preserves the distances between points that are close in the map, so it can tear a closed surface
    open.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    distances : {"straight", "graph"}, default='straight'
        How distances in the data are measured. Distances along a graph of neighbors follow a rolled-up
        sheet, while straight distances cut across it.
    neighbors : int | None, default=None
        The number of nearest neighbors that each node is linked to. Separate pieces of the graph are
        joined by their shortest links. Use a whole number from 1 to 10000. The default is 10, or 5
        after a quantizer.
    steps : int, default=50
        The length of the run. Each step is a sweep, which holds every node still once and moves the
        others around it. Use a whole number from 1 to 1000000000.
    rate : float, default=0.5
        The share of a pair's distance error that is corrected in the first sweep. Use a number from
        0.001 to 1.
    final_rate : float, default=0.05
        The learning rate in the last sweep. Use a number from 0.001 to 1.
    final_reach : float, default=1.0
        The reach λ falls from the largest distance in the data to this multiple of the mean distance to
        the tenth neighbor. A longer reach tears the map less. Use a number from 0.01 to 1000.
    start : {"pca", "random"}, default='pca'
        The starting map. Runs that start from the principal components agree on the overall
        arrangement, while random starts may not.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        distances: Literal["straight", "graph"] = "straight",
        neighbors: int | None = None,
        steps: int = 50,
        rate: float = 0.5,
        final_rate: float = 0.05,
        final_reach: float = 1.0,
        start: Literal["pca", "random"] = "pca",
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class TSNE(Embedding):
    """t-SNE.

    Pulls neighbors together while all points repel each other. Clusters stand out, but their sizes and
    the gaps between them mean little.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    perplexity : float | None, default=None
        Roughly the number of neighbors that each point is attracted to. Too low a value breaks clusters
        apart, and finds clusters in noise. Use a number from 1 to 10000. The default is 30, or a third
        of the points if that is less.
    early_exaggeration : float, default=12.0
        Multiplies the attraction during the early steps, so that clusters form before they spread out.
        Use a number from 0.1 to 1000.
    exaggeration : float, default=1.0
        Multiplies the attraction after the early steps. At about 4, the map resembles UMAP's. Use a
        number from 0.1 to 1000.
    steps : int, default=750
        The number of gradient steps, including the early ones. Use a whole number from 1 to 1000000000.
    early_steps : int, default=250
        The number of steps at the start that use the early exaggeration. Use a whole number from 0 to
        1000000000.
    rate : float, default=0.0
        The step size of gradient descent. 0 uses the number of points divided by the exaggeration. A
        rate of 200 in scikit-learn corresponds to 800 here. Use a number from 0 to 1000000.
    angle : float, default=0.5
        Distant points repel as one mass if their cell is narrower than this share of its distance. 0
        sums all pairs exactly, which maps of up to 500 points always do. Use a number from 0 to 1.
    softening : float | None, default=None
        Nearby points also repel as one mass if their cell is narrower than this length times the angle.
        That speeds up the early steps. Use a number from 0 to 1. The default is 0.3 above 5,000 points,
        otherwise 0.
    start : {"pca", "random"}, default='pca'
        The starting map. Runs that start from the principal components agree on the overall
        arrangement, while random starts may not.
    search : {"exact", "approximate"} | None, default=None
        An approximate search finds about 97% of the true neighbors, and takes the next nearest points
        for the rest. Where that would save little time, the search is exact anyway. The default is
        approximate above 5,000 points.
    random_ties : bool, default=True
        Whether a point chooses at random among equally distant neighbors, when there is no room for all
        of them. Otherwise the earliest rows are chosen, and the order of the rows shows in the map.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        perplexity: float | None = None,
        early_exaggeration: float = 12.0,
        exaggeration: float = 1.0,
        steps: int = 750,
        early_steps: int = 250,
        rate: float = 0.0,
        angle: float = 0.5,
        softening: float | None = None,
        start: Literal["pca", "random"] = "pca",
        search: Literal["exact", "approximate"] | None = None,
        random_ties: bool = True,
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...

class UMAP(Embedding):
    """UMAP.

    Pulls neighbors together while random points repel each other. Clusters stand out, but their sizes
    and the gaps between them mean little.

    Parameters
    ----------
    quantizer : {"none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"}, default='none'
        Replaces the data points with a smaller number of units before they are mapped. Every point
        still gets a position in the map.
    units : int | None, default=None
        The number of units that the quantizer places. Use a whole number from 1 to 5000. The default is
        a tenth of the rows, up to 300.
    neighbors : int | None, default=None
        The size of each point's neighborhood, including the point itself. More neighbors preserve more
        of the data's overall shape. Use a whole number from 2 to 10000. The default is 15, or the
        number of points if that is less.
    min_dist : float, default=0.1
        How closely points may be packed in the map. Use a number from 0 to 1.
    steps : int | None, default=None
        The length of the run. A step is one epoch. Use a whole number from 1 to 1000000000. The default
        is 500, or 200 above 10,000 points.
    shared_negatives : bool | None, default=None
        Whether the same random points repel a whole batch of 64 points. That is faster, and gives the
        same moves on average. The default is yes above 5,000 points.
    start : {"pca", "random"}, default='pca'
        The starting map. Runs that start from the principal components agree on the overall
        arrangement, while random starts may not.
    search : {"exact", "approximate"} | None, default=None
        An approximate search finds about 97% of the true neighbors, and takes the next nearest points
        for the rest. Where that would save little time, the search is exact anyway. The default is
        approximate above 5,000 points.
    random_ties : bool, default=True
        Whether a point chooses at random among equally distant neighbors, when there is no room for all
        of them. Otherwise the earliest rows are chosen, and the order of the rows shows in the map.
    quantizer_params : dict[str, Any] | None, default=None
        The parameters of the quantizer, such as `{"steps": 50}`.
    groups : int, default=0
        The number of groups to cut the merge tree into. With 0, the number is found from the data. Use
        a whole number from 0 to 600.
    scale : {"standard", "range", "none", "unit", "log"}, default='none'
        How the columns are scaled before training. Equal variance suits columns with different units.
        Rows of length 1 suit word vectors and spectra. Logarithms suit values that span orders of
        magnitude.
    random_state : int | RandomState | None, default=1
        The seed. The same seed gives the same result on every computer. With None, each fit draws a new
        seed.
    verbose : bool, default=False
        Whether `fit` shows its progress.
    """

    def __init__(
        self,
        *,
        quantizer: Literal["none", "kmeans", "lbg", "wta", "neural-gas", "gng", "gng-u"] = "none",
        units: int | None = None,
        neighbors: int | None = None,
        min_dist: float = 0.1,
        steps: int | None = None,
        shared_negatives: bool | None = None,
        start: Literal["pca", "random"] = "pca",
        search: Literal["exact", "approximate"] | None = None,
        random_ties: bool = True,
        quantizer_params: dict[str, Any] | None = None,
        groups: int = 0,
        scale: Literal["standard", "range", "none", "unit", "log"] = "none",
        random_state: int | RandomState | None = 1,
        verbose: bool = False,
    ) -> None: ...
