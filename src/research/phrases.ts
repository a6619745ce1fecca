/** What code, not the model, says in a research answer. */
export interface Phrases {
  nothingFound: string;
  supported: string;
  contradicted: string;
  disputed: string;
  unproven: string;
  inFavour: string;
  against: string;
}

function phrases(nothingFound: string, labels: string): Phrases {
  const [supported = '', contradicted = '', disputed = '', unproven = '', inFavour = '', against = ''] =
    labels.split('|');
  return { nothingFound, supported, contradicted, disputed, unproven, inFavour, against };
}

const ENGLISH = phrases(
  'I found nothing that answers this. Try other words or other sources.',
  'Supported|Contradicted|Sources disagree|No evidence found|For|Against',
);

const PHRASES: Record<string, Phrases> = {
  de: phrases(
    'Dazu habe ich nichts gefunden. Andere Wörter oder Quellen könnten helfen.',
    'Belegt|Widerlegt|Quellen widersprechen sich|Keine Belege gefunden|Dafür|Dagegen',
  ),
  fr: phrases(
    'Je n’ai rien trouvé qui y réponde. Essayez d’autres mots ou d’autres sources.',
    'Confirmé|Contredit|Les sources divergent|Aucune preuve trouvée|Pour|Contre',
  ),
  es: phrases(
    'No encontré nada que lo responda. Prueba con otras palabras u otras fuentes.',
    'Respaldado|Desmentido|Las fuentes discrepan|No se hallaron pruebas|A favor|En contra',
  ),
  it: phrases(
    'Non ho trovato una risposta. Prova con altre parole o altre fonti.',
    'Confermato|Smentito|Le fonti divergono|Nessuna prova trovata|A favore|Contro',
  ),
  pt: phrases(
    'Não encontrei nada que responda a isso. Tente outras palavras ou outras fontes.',
    'Confirmado|Desmentido|As fontes divergem|Nenhuma prova encontrada|A favor|Contra',
  ),
  nl: phrases(
    'Ik heb hier geen antwoord op gevonden. Probeer andere woorden of bronnen.',
    'Bevestigd|Weerlegd|Bronnen spreken elkaar tegen|Geen bewijs gevonden|Voor|Tegen',
  ),
  pl: phrases(
    'Nie znaleziono odpowiedzi. Spróbuj innych słów lub źródeł.',
    'Potwierdzone|Obalone|Źródła są sprzeczne|Nie znaleziono dowodów|Za|Przeciw',
  ),
  tr: phrases(
    'Bunu yanıtlayan bir şey bulamadım. Başka sözcükler veya kaynaklar deneyin.',
    'Doğrulandı|Çürütüldü|Kaynaklar çelişiyor|Kanıt bulunamadı|Lehte|Aleyhte',
  ),
  ru: phrases(
    'Ответа найти не удалось. Попробуйте другие слова или источники.',
    'Подтверждено|Опровергнуто|Источники расходятся|Доказательств не найдено|За|Против',
  ),
  uk: phrases(
    'Відповіді знайти не вдалося. Спробуйте інші слова або джерела.',
    'Підтверджено|Спростовано|Джерела розходяться|Доказів не знайдено|За|Проти',
  ),
  el: phrases(
    'Δεν βρήκα απάντηση. Δοκιμάστε άλλες λέξεις ή πηγές.',
    'Επιβεβαιώνεται|Διαψεύδεται|Οι πηγές διαφωνούν|Δεν βρέθηκαν στοιχεία|Υπέρ|Κατά',
  ),
  ar: phrases('لم أجد ما يجيب عن ذلك. جرّب كلمات أو مصادر أخرى.', 'مؤكد|منفي|المصادر متعارضة|لم يُعثر على أدلة|مع|ضد'),
  he: phrases('לא מצאתי תשובה. נסו מילים או מקורות אחרים.', 'אושר|הופרך|המקורות חלוקים|לא נמצאו ראיות|בעד|נגד'),
  hi: phrases('इसका उत्तर नहीं मिला। दूसरे शब्द या स्रोत आज़माएँ।', 'पुष्ट|खंडित|स्रोतों में मतभेद|कोई प्रमाण नहीं मिला|पक्ष में|विपक्ष में'),
  ja: phrases(
    '答えになる情報は見つかりませんでした。別の言葉や情報源をお試しください。',
    '裏付けあり|反証あり|出典間で不一致|根拠は見つからず|裏付け|反証',
  ),
  zh: phrases(
    '没有找到能回答这个问题的内容。请换用其他词语或来源。',
    '有依据|与来源矛盾|来源说法不一|未找到证据|支持|反对',
  ),
  ko: phrases(
    '답이 될 만한 내용을 찾지 못했습니다. 다른 단어나 출처로 시도해 보세요.',
    '근거 있음|반박됨|출처 간 불일치|근거를 찾지 못함|뒷받침|반박',
  ),
};

export function phrasesIn(language: string): Phrases {
  return PHRASES[language.toLowerCase().split('-')[0] ?? ''] ?? ENGLISH;
}
