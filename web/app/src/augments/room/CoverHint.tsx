import { FACINGS, type Facing, type Pixels } from '@likeness/preview';
import { change, useStore } from '../../store/index.js';
import { Button } from '../../widgets/index.js';
import { backdrop, type Scan } from '../art/backdrops.js';
import { eachPixel, pixelAt } from '../art/colors.js';

/** A cuff or a strap is not worth a hint. */
const LEAST_COVERED = 1 / 3;

export interface CoverHintProps {
    scan: Scan;
    /** Such as "the Left Arm". */
    name: string;
    shape(facing: Facing): Pixels | null;
}

function isCovered({ scan, shape }: CoverHintProps): boolean {
    let [all, covered] = [0, 0];
    for (const facing of FACINGS) {
        const [own, exposed] = [shape(facing), backdrop(scan, 'exposed', facing)];
        if (own) {
            eachPixel(own, (_, x, y) => {
                all++;
                covered += Number(pixelAt(exposed, x, y)[2] > 127);
            });
        }
    }
    return covered > all * LEAST_COVERED;
}

/** Says that clothes are over what the player is working on, and takes them off. */
export function CoverHint(props: CoverHintProps) {
    const outfit = useStore((state) => state.view.outfit);
    const isUnderwear = outfit === 'underwear';
    return (
        outfit !== 'naked' &&
        isCovered(props) && (
            <p className="room-hint">
                {isUnderwear ? 'Underwear' : 'The outfit'} covers {props.name}.
                <Button
                    icon="eye"
                    onClick={() => change({ preview_pref: isUnderwear ? 'naked' : 'underwear' })}
                >
                    Show
                </Button>
            </p>
        )
    );
}
