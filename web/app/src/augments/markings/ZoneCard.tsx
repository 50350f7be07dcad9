import { Icon, Swatch } from '../../widgets/index.js';
import { ZONE_NAMES, type Zone } from '../art/anatomy.js';
import type { Scan } from '../art/backdrops.js';
import { type CharacterInfo, hiddenAt } from '../character-info.js';
import { Card } from '../room/Card.js';
import { useMarkingSheet } from '../server-art.js';
import { MarkingThumb } from './MarkingThumb.js';
import { markingsOn } from './options.js';

export function hasFreePlace({ view, choices }: CharacterInfo, zone: Zone): boolean {
    const { places = 0, closed } = choices.zones[zone] ?? {};
    return !closed && (view.markings[zone]?.length ?? 0) < places;
}

export function pickerTitle(zone: Zone): string {
    return `${ZONE_NAMES[zone]} markings`;
}

interface ZoneCardProps {
    zone: Zone;
    info: CharacterInfo;
    scan: Scan | null;
    isSelected: boolean;
    /** The marking that is selected, if it is this zone's. */
    selected: string | undefined;
    isPointed: boolean;
    onPoint(isOn: boolean): void;
    onSelect(id: string): void;
    onAdd(): void;
}

export function ZoneCard(props: ZoneCardProps) {
    const { zone, info, scan, isSelected, selected, isPointed, onPoint, onSelect, onAdd } = props;
    const worn = markingsOn(info, zone);
    const hidden = hiddenAt(info, 'body_markings', zone);
    const sheet = useMarkingSheet(zone, worn.length > 0);
    const name = ZONE_NAMES[zone];
    const { places = 0, closed } = info.choices.zones[zone] ?? {};
    return (
        <Card
            id={zone}
            name={name}
            tag={closed ? 'Absent' : `${worn.length} / ${places}`}
            isLive={worn.length > 0}
            isPointed={isPointed}
            isSelected={isSelected}
            note={
                hidden.length > 0 && (
                    <p className="card-note" data-tip={hidden.map(({ why }) => why).join('\n')}>
                        Hidden: {hidden.map((one) => one.name ?? 'unreadable').join(', ')}
                    </p>
                )
            }
            onPoint={onPoint}
        >
            <div className="places">
                {[...Array(places).keys()].map((index) => {
                    const marking = worn[index];
                    if (!marking) {
                        return index === worn.length && !closed ? (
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
                    const { colors } = marking;
                    return (
                        <button
                            key={`worn ${marking.id}`}
                            type="button"
                            className="place"
                            aria-label={`${marking.name} on ${name}${marking.glows ? ', glowing' : ''}`}
                            data-tip={marking.name}
                            aria-pressed={marking.id === selected}
                            onClick={() => onSelect(marking.id)}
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
                            {marking.glows && <Icon name="spark" />}
                        </button>
                    );
                })}
            </div>
        </Card>
    );
}
