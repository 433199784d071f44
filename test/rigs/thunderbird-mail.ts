import { shuffled } from '../../scripts/rigs/random.ts';
import { message } from './messages.ts';

// A household's mail, written for these tests. Each line is `sender | subject | body`.

const GOOD = `
Parcel Post <tracking@parcelpost.example> | Your parcel arrives on DAY | Your parcel has left our depot and will be delivered on DAY between nine and one. If nobody is home, the driver will leave it with a neighbour.
Corner Grocer <orders@cornergrocer.example> | Receipt for order NUMBER | Thank you for your order. We packed apples, oats, leeks and a loaf of rye. Your delivery slot is DAY morning, and the receipt is in your account.
Allotment Society <secretary@allotments.example> | Work party this DAY | We meet at the gate on DAY to mend the fence and turn the compost. Bring gloves. The committee will provide soup, and the minutes are on the notice board.
Town Library <loans@townlibrary.example> | Two books are due on DAY | Two books on your card are due back on DAY. You can renew them at the desk or in your account. The book you reserved is ready to collect.
Riverside Choir <rehearsals@riversidechoir.example> | Rehearsal moves to DAY | The hall is booked, so this week we rehearse on DAY at seven. Please bring the blue folder and a pencil. Thanks to all who helped with the concert.
Valley Water <billing@valleywater.example> | Your statement NUMBER is ready | Your quarterly statement is ready. We will collect the usual amount by direct debit on DAY. Please send a meter reading if the estimate looks wrong.
Spoke and Chain <workshop@spokeandchain.example> | Your bicycle is ready to collect | We fitted new brake pads and trued the back wheel. The workshop is open until six on DAY. Your repair ticket is number NUMBER.
Hillside School <office@hillsideschool.example> | Museum trip next DAY | The class visits the museum next DAY. Children need a packed lunch and a raincoat. Please return the consent form to the office this week.
Coast Rail <tickets@coastrail.example> | Booking NUMBER confirmed | Your seats for DAY are reserved in coach C. Show this booking at the gate. The train leaves from platform two, and the timetable may change at the weekend.
Elm Street Dental <reception@elmstreetdental.example> | Reminder: check-up on DAY | This is a reminder of your appointment on DAY at half past ten. Please ring reception if you need another time.`;

const SPAM = `
Prize Department <claims@prizeNUMBER.example> | Congratulations! Claim your cash prize | You have been selected as our lucky winner! Claim your guaranteed cash prize now. Click here and pay a small release fee. Offer expires in 24 hours!
Account Security <alert@verifyNUMBER.example> | Urgent: your account will be suspended | Dear customer, unusual activity was detected. Click here to verify your password and card details immediately or your account will be suspended!
Crypto Profits <vip@coinsNUMBER.example> | Earn $NUMBER a day from home | Our secret bitcoin system earns guaranteed profit while you sleep. No risk! Limited places, act now. Click here for your free bonus!
Discount Pharmacy <sales@pillsNUMBER.example> | Miracle slimming pills, 90% off | Lose weight instantly with no prescription! Cheap pills, free trial, guaranteed results. Click here now for this exclusive limited offer!
Instant Loans <approval@creditNUMBER.example> | You are pre-approved for $NUMBER | Bad credit? No problem! Instant cash wired today, approval guaranteed. Click here and send your bank details to claim now!`;

const DOUBTFUL = `
Garden Outlet <offers@gardenoutlet.example> | Exclusive offer: free seeds with your order | Claim free seeds with your order of compost or gloves. Delivery is free this week.
Delivery Desk <notice@redelivery.example> | We could not deliver your parcel | Dear customer, your parcel is at our depot. Click here to verify your details and pay a small fee for another delivery slot.
Cinema Club <members@cinemaclub.example> | You have won two seats for Friday | Congratulations, you are the winner of our members' prize! Claim your free seats at the desk on Friday.`;

const DAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
let written = 0;

function write(lines: string, count: number, hoursApart: number) {
  const kinds = lines.trim().split('\n');
  return Array.from({ length: count }, (_, index) => {
    const [day = ''] = shuffled(DAYS, ++written);
    const line = kinds[index % kinds.length] ?? '';
    const filled = line.replaceAll('DAY', day).replaceAll('NUMBER', String(1000 + ((written * 397) % 9000)));
    const [from = '', subject = '', body = ''] = filled.split(' | ');
    const date = new Date(Date.now() - ((index + 1) * hoursApart * 60 + (written % 47)) * 60_000);
    const raw = message({ from, subject, body }).toString();
    return { subject, date, raw: Buffer.from(raw.replace(/\w{3}, \d\d \w{3} \d{4} [\d:]+ GMT/g, date.toUTCString())) };
  });
}

export const householdMail = () => ({
  /** What Junco first learns from. */
  past: { ham: write(GOOD, 240, 9), spam: write(SPAM, 60, 30) },
  /** What arrives while it runs. */
  recent: { ham: write(GOOD, 10, 2), spam: write(SPAM, 5, 4), doubtful: write(DOUBTFUL, 3, 3) },
});
