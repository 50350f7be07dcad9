import type { Marking } from '../../store/index.js';
import { Icon, Swatch } from '../../widgets/index.js';
import { ZONE_NAMES, type Zone } from '../art/anatomy.js';
import type { Scan } from '../art/backdrops.js';
import { splitColors } from '../art/colors.js';
import { Card } from '../stage/Card.js';
import { useMarkingSheet } from '../supplies.js';
import { MarkingThumb } from './MarkingThumb.js';
import { MOST_MARKINGS } from './options.js';

const PLACES = Array.from({ length: MOST_MARKINGS }, (_, index) => index);

export function drawerTitle(zone: Zone): string {
    return `${ZONE_NAMES[zone]} markings`;
}

interface ZoneCardProps {
    zone: Zone;
    worn: readonly Marking[];
    scan: Scan | null;
    /** The place that the counter shows, if it is this zone's. */
    selected: number | undefined;
    isPointed: boolean;
    onPoint(isOn: boolean): void;
    onSelect(index: number): void;
    onAdd(): void;
}

export function ZoneCard({ zone, worn, scan, selected, isPointed, onPoint, onSelect, onAdd }: ZoneCardProps) {
    const sheet = useMarkingSheet(zone, worn.length > 0);
    const name = ZONE_NAMES[zone];
    const isAbsent = scan !== null && !scan.map.zones.includes(zone);
    return (
        <Card
            id={zone}
            name={name}
            tag={isAbsent ? 'Absent' : `${worn.length} / ${MOST_MARKINGS}`}
            isLive={worn.length > 0}
            isPointed={isPointed}
            isSelected={selected !== undefined}
            onPoint={onPoint}
        >
            <div className="places">
                {PLACES.map((index) => {
                    const marking = worn[index];
                    if (!marking) {
                        return index === worn.length && !isAbsent ? (
                            <button
                                key={index}
                                type="button"
                                className="place"
                                aria-label={`Add a marking to ${name}`}
                                aria-haspopup="dialog"
                                data-add
                                onClick={onAdd}
                            >
                                <Icon name="plus" />
                            </button>
                        ) : (
                            <span key={index} className="place" />
                        );
                    }
                    const colors = splitColors(marking.color);
                    return (
                        <button
                            key={index}
                            type="button"
                            className="place"
                            aria-label={`${marking.name} on ${name}${marking.emissive ? ', glowing' : ''}`}
                            aria-pressed={index === selected}
                            onClick={() => onSelect(index)}
                        >
                            <span className="place-art">
                                <MarkingThumb
                                    scan={scan}
                                    sheet={sheet}
                                    zone={zone}
                                    id={marking.id}
                                    color={colors.length === 1 ? colors[0] : undefined}
                                />
                            </span>
                            <span className="place-name">{marking.name}</span>
                            <span className="place-color">
                                <Swatch colors={colors} />
                            </span>
                            {marking.emissive && <Icon name="spark" />}
                        </button>
                    );
                })}
            </div>
        </Card>
    );
}
